import { Injectable } from '@nestjs/common';
import pTimeout from 'p-timeout';
import type { Update } from 'telegraf/types';
import { BotApi } from '../bot-api';
import { Intake } from './intake';
import { POOL_CAPACITY, UpdatePool } from './update-pool';

export const ALLOWED_UPDATES = [
  'message',
  'callback_query',
  'inline_query',
  'my_chat_member',
  'chat_member',
] as const;

const LONG_POLL_SECONDS = 50;
const BATCH = 100;
/** How long one unanswered tap may hold up other chats. Asked again within 0.5 s, Telegram returns one update only. */
const HOLD_MS = 600;

/** Long polling. Asking with an offset acknowledges every update before it. */
@Injectable()
export class Poller {
  private progress: { offset?: number } = {};

  constructor(
    private readonly api: BotApi,
    private readonly intake: Intake,
    private readonly pool: UpdatePool,
  ) {}

  /** Fetches one batch and hands it over. Without `wait`, Telegram answers at once even if it has nothing. */
  async poll(wait: boolean, stop: AbortSignal): Promise<void> {
    await this.pool.downTo(POOL_CAPACITY - BATCH);
    const { offset } = this.progress;
    const updates = await this.api.call(
      'getUpdates',
      { offset, limit: BATCH, timeout: wait ? LONG_POLL_SECONDS : 0, allowed_updates: ALLOWED_UPDATES },
      { signal: stop, silenceSeconds: LONG_POLL_SECONDS + 15 },
    );
    await pTimeout(this.handOver(updates), { milliseconds: HOLD_MS, message: false });
  }

  /** Acknowledges the last batch, so that the next start does not handle it again. */
  async confirm(): Promise<void> {
    const { offset } = this.progress;
    if (offset !== undefined) await this.api.call('getUpdates', { offset, limit: 1, timeout: 0 });
  }

  private async handOver(updates: Update[]): Promise<void> {
    // An offset is dropped once nothing is left to confirm: after an idle week, ids may begin again below it.
    const progress = (this.progress = updates.length > 0 ? { ...this.progress } : {});
    const acknowledgements = updates.map((update) => ({
      id: update.update_id,
      ready: this.intake.accept(update),
    }));
    for (const { id, ready } of acknowledgements) {
      if (!ready) return;
      await ready;
      progress.offset = id + 1;
    }
  }
}
