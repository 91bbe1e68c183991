import { freePort } from '@anaquel/fixtures';
import { FakeGroup, type GroupOptions } from './driver/fake-group';
import { FakeUser, type UserOptions } from './driver/fake-user';
import { FloodLimits } from './rules/flood-limits';
import { BotApiServer } from './server/bot-api-server';
import type { Fault } from './server/faults';
import { newToken, World } from './state/world';
import type { Call, Update } from './types';

export interface FakeTelegramOptions {
  /** Behave as an own Bot API server. */
  local?: boolean;
  floodLimits?: boolean;
  bytesPerSecond?: number;
}

/** A Bot API server on loopback that refuses what Telegram refuses, and the people who use the bot. */
export class FakeTelegram extends World {
  readonly url: string;
  private readonly server: BotApiServer;

  private constructor(port: number, options: FakeTelegramOptions) {
    super();
    this.url = `http://127.0.0.1:${port}`;
    this.local = options.local ?? false;
    this.bytesPerSecond = options.bytesPerSecond ?? Infinity;
    this.server = new BotApiServer(this, port, options.floodLimits ? new FloodLimits() : null);
    this.updates.on('update', (update) => {
      const { callback_query, inline_query } = update as Record<string, { id: string } | undefined>;
      if (callback_query) this.callbackQueries.open(callback_query.id);
      if (inline_query) this.inlineQueries.open(inline_query.id);
      this.changes.announce();
    });
  }

  static async start(options: FakeTelegramOptions = {}): Promise<FakeTelegram> {
    const telegram = new FakeTelegram(await freePort(), options);
    await telegram.comeUp();
    return telegram;
  }

  get pendingUpdates(): number {
    return this.updates.pending.size;
  }

  user(options: UserOptions = {}): FakeUser {
    return new FakeUser(this, options);
  }

  group(options: GroupOptions = {}): FakeGroup {
    return new FakeGroup(this, options);
  }

  /** A raw update. Give it an `update_id` to repeat or reorder. */
  push(content: Record<string, unknown>): Update {
    return this.updates.push(content);
  }

  callsTo(method: string): Call[] {
    return this.calls.filter((call) => call.method === method);
  }

  /** Hears each call as it arrives. Returns the function that stops listening. */
  onCall(listener: (call: Call) => void): () => void {
    this.on('call', listener);
    return () => void this.off('call', listener);
  }

  /** Whether a bot has begun to take updates, looking from the call at this index on. */
  connectedSince(index = 0): boolean {
    return this.calls
      .slice(index)
      .some(({ method, status }) =>
        method === 'getUpdates' ? (status ?? 200) === 200 : method === 'setWebhook' && status === 200,
      );
  }

  /** Returns the function that takes the fault back. */
  inject(fault: Fault): () => void {
    return this.server.faults.add(fault);
  }

  /** Refuses every `file_id` given out so far, with this text after "Bad Request: ". */
  forgetFileIds(description?: string): void {
    this.files.forget(description);
  }

  /** Another bot takes over the chats: the old token and file ids stop working. */
  replaceBot(): void {
    const id = this.bot.id + 1;
    this.bot = { ...this.bot, id, username: `anaquel_${id}_bot` };
    this.token = newToken(id);
    this.files.forget();
    this.commands.clear();
    this.webhook?.stop();
    this.webhook = null;
  }

  /** Cuts every connection and refuses new ones. */
  goDown(): Promise<void> {
    return this.server.close();
  }

  comeUp(): Promise<void> {
    return this.server.open();
  }

  async close(): Promise<void> {
    this.webhook?.stop();
    this.localFolder?.remove();
    await this.server.close();
  }
}
