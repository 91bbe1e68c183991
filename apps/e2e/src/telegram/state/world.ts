import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { TempFolder, Truthy } from '@anaquel/fixtures';
import { badRequest } from '../api-error';
import type {
  BotCommand,
  Call,
  CallbackAnswer,
  InlineAnswer,
  MenuButton,
  SentDocument,
  ShownMessage,
  UserProfile,
} from '../types';
import { Changes } from './changes';
import type { Chat } from './chat';
import { FileStore } from './file-store';
import { Queries } from './queries';
import { UpdateQueue } from './update-queue';
import type { Webhook } from './webhook';

export function newToken(botId: number): string {
  return `${botId}:${randomBytes(26).toString('base64url')}`;
}

/** All that Telegram knows about one bot and the people around it. */
export class World extends EventEmitter<{ call: [Call]; webhookReply: [body: string] }> {
  bot: UserProfile & { username: string } = {
    id: 7_000_000_001,
    is_bot: true,
    first_name: 'Library',
    username: 'anaquel_test_bot',
  };
  token = newToken(this.bot.id);
  inlineMode = true;
  /** An own Bot API server, started with `--local`. */
  local = false;
  /** Where a webhook with a public address really leads. The fake never connects beyond loopback. */
  tunnelTo = '';
  /** How long a second lasts between a webhook's retries. */
  retrySecondMs = 100;
  /** How fast each request is received. */
  bytesPerSecond = Infinity;
  /** Multipart requests being received. */
  uploading = 0;

  readonly calls: Call[] = [];
  readonly documents: SentDocument[] = [];
  readonly chats = new Map<number, Chat>();
  readonly files = new FileStore();
  /** By `scope[:chat[:user]]/language`. */
  readonly commands = new Map<string, BotCommand[]>();
  readonly menuButtons = new Map<number | 'default', MenuButton>();
  readonly callbackQueries = new Queries<CallbackAnswer>();
  readonly inlineQueries = new Queries<InlineAnswer>();
  readonly inlineCache = new Map<string, { answer: InlineAnswer; expiry: number }>();
  readonly inlineMessages = new Map<string, ShownMessage>();
  readonly updates = new UpdateQueue();
  readonly changes = new Changes(() =>
    this.refusals.map(({ method, error }) => `\n${method} was refused: ${error}`).join(''),
  );
  webhook: Webhook | null = null;
  webhookSetAt = -Infinity;
  /** The getUpdates request that is waiting. */
  openPoll: object | null = null;
  /** Where an own server keeps the files that getFile names. */
  localFolder: TempFolder | null = null;
  private lastId = 0;

  /** The calls that broke a rule, apart from injected failures. */
  get refusals(): Call[] {
    return this.calls.filter(({ status, injected }) => status === 400 && !injected);
  }

  until<Value>(ask: () => Value, what = String(ask)): Promise<Truthy<Value>> {
    return this.changes.until(ask, what);
  }

  nextId(): number {
    return ++this.lastId;
  }

  /** A chat that the bot can write to. */
  openChat(chatId: number | undefined): Chat {
    const chat = this.knownChat(chatId);
    if (chat.refusal) throw chat.refusal;
    return chat;
  }

  knownChat(chatId: number | undefined): Chat {
    if (chatId === undefined) throw badRequest('chat_id is empty');
    const chat = this.chats.get(chatId);
    if (!chat) throw badRequest('chat not found');
    return chat;
  }
}
