import { type ApiError, badRequest } from '../api-error';
import type { SentDocument, ShownMessage, ShownPoll, StoredFile, UserProfile } from '../types';
import type { World } from './world';

export interface ChatProfile {
  id: number;
  type: 'private' | 'group' | 'supergroup';
  title?: string;
  first_name?: string;
  username?: string;
  is_forum?: boolean;
}

export interface ChatMember {
  user: UserProfile;
  status: 'creator' | 'administrator' | 'member' | 'restricted' | 'left' | 'kicked';
  is_member?: boolean;
}

export type MessageMatch = string | RegExp | ((message: ShownMessage) => unknown);

export function matches(text: string, pattern: string | RegExp): boolean {
  return typeof pattern === 'string' ? text.includes(pattern) : pattern.test(text);
}

export function fileObject(file: StoredFile): object {
  return { file_id: file.fileId, file_unique_id: file.uniqueId, file_size: file.size };
}

/** As the Bot API's `Poll`. */
export function pollObject({ id, question, options, votes, isClosed }: ShownPoll): object {
  const votesFor = (option: number): number => [...votes.values()].filter((vote) => vote === option).length;
  return {
    id,
    question,
    options: options.map((text, option) => ({ text, voter_count: votesFor(option) })),
    total_voter_count: votes.size,
    is_closed: isClosed,
    is_anonymous: true,
    type: 'regular',
    allows_multiple_answers: false,
  };
}

export class Chat {
  /** The bot's messages, oldest first, as they look now. */
  readonly messages: ShownMessage[] = [];
  readonly documents: SentDocument[] = [];
  readonly userMessageIds = new Set<number>();
  readonly topics = new Set<number>();
  readonly members = new Map<number, ChatMember>();
  /** Why the bot cannot write here. */
  refusal: ApiError | null = null;
  private lastMessageId = 1;

  constructor(
    protected readonly world: World,
    readonly profile: ChatProfile,
  ) {
    world.chats.set(profile.id, this);
  }

  get id(): number {
    return this.profile.id;
  }

  get isPrivate(): boolean {
    return this.profile.type === 'private';
  }

  get last(): ShownMessage | undefined {
    return this.messages.at(-1);
  }

  /** The newest of the bot's messages that matches, now or soon. */
  waitFor(match: MessageMatch): Promise<ShownMessage> {
    const fits = typeof match === 'function' ? match : ({ text }: ShownMessage) => matches(text, match);
    return this.world.changes.until(
      () => this.messages.findLast(fits),
      () => `a message like ${String(match)}. ${this.transcript()}`,
    );
  }

  /** The chat's first document, or its `count`th. */
  waitForDocument(count = 1): Promise<SentDocument> {
    return this.world.changes.until(
      () => this.documents[count - 1],
      () => `document ${count}. ${this.transcript()}`,
    );
  }

  transcript(): string {
    const shown = this.messages.slice(-5).map(({ text, labels }) => `${text} ${JSON.stringify(labels)}`);
    return `The chat ends with:\n${shown.join('\n---\n')}`;
  }

  nextMessageId(): number {
    return ++this.lastMessageId;
  }

  checkThread(threadId: number | undefined): void {
    if (threadId && !this.topics.has(threadId)) throw badRequest('message thread not found');
  }

  /** The fields that every `Message` here has. */
  envelope(id: number, from: UserProfile, threadId?: number): object {
    return {
      message_id: id,
      from,
      chat: this.profile,
      date: Math.floor(Date.now() / 1000),
      ...(threadId && { message_thread_id: threadId, is_topic_message: true }),
    };
  }

  /** As the Bot API's `Message`. */
  describe(message: ShownMessage): object {
    const { id, threadId, text, entities, buttons, document, photo, poll } = message;
    const [textField, entitiesField] =
      (document ?? photo) ? ['caption', 'caption_entities'] : ['text', 'entities'];
    return {
      ...this.envelope(id, this.world.bot, threadId),
      ...(text && { [textField]: text }),
      ...(entities.length > 0 && { [entitiesField]: entities }),
      ...(buttons.length > 0 && { reply_markup: { inline_keyboard: buttons } }),
      ...(document && { document: { file_name: document.name, ...fileObject(document) } }),
      ...(poll && { poll: pollObject(poll) }),
      ...(photo && { photo: [{ ...fileObject(photo), width: 400, height: 600 }] }),
    };
  }
}
