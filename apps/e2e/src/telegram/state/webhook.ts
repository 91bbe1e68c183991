import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { isLoopback } from '../../loopback';
import type { Update } from '../types';
import { kindOf } from './update-queue';
import type { World } from './world';

const LIFETIME_SECONDS: Record<string, number> = {
  chosen_inline_result: 600,
  callback_query: 150,
  inline_query: 30,
};

interface Answer {
  status: number;
  retryAfter: number;
  body: string;
}

/** Messages wait their turn per chat; queries have their own turns, per user. */
function laneOf(update: Update): string {
  const kind = kindOf(update);
  const content = update[kind] as { chat?: { id: number }; from?: { id: number } } | undefined;
  return content?.chat ? String(content.chat.id) : `${kind} ${content?.from?.id}`;
}

/** Posts updates to the bot until it acknowledges each, or the update expires. */
export class Webhook {
  lastError?: { date: number; message: string };
  private readonly lanes = new Map<string, Promise<void>>();
  private readonly connections: PQueue;
  private readonly agent = new Agent({ keepAlive: true });
  private stopped = false;

  constructor(
    private readonly world: World,
    readonly url: string,
    readonly secret: string | undefined,
    readonly maxConnections: number,
  ) {
    this.connections = new PQueue({ concurrency: maxConnections });
    for (const update of world.updates.pending) this.enqueue(update);
    world.updates.on('update', this.enqueue);
  }

  get allowedUpdates(): string[] {
    return this.world.updates.allowed;
  }

  stop(): void {
    this.stopped = true;
    this.world.updates.off('update', this.enqueue);
    this.agent.destroy();
  }

  private readonly enqueue = (update: Update): void => {
    const lane = laneOf(update);
    const expiry = Date.now() + (LIFETIME_SECONDS[kindOf(update)] ?? 86_400) * 1000;
    this.lanes.set(
      lane,
      (this.lanes.get(lane) ?? Promise.resolve()).then(() => this.deliver(update, expiry)),
    );
  };

  private async deliver(update: Update, expiry: number): Promise<void> {
    const { updates, changes } = this.world;
    for (let failures = 0; updates.pending.has(update) && Date.now() < expiry; failures++) {
      if (this.stopped) return;
      const answer = await this.connections.add(() => this.post(update)).catch((error: Error) => error);
      if (!(answer instanceof Error) && answer.status >= 200 && answer.status < 300) {
        this.world.emit('webhookReply', answer.body);
        break;
      }
      const message =
        answer instanceof Error ? answer.message : `Wrong response from the webhook: ${answer.status}`;
      this.lastError = { date: Math.floor(Date.now() / 1000), message };
      changes.announce();
      const askedFor = answer instanceof Error ? 0 : Math.min(answer.retryAfter, 3600);
      const seconds = askedFor || (failures && Math.min(2 ** failures, 60));
      await sleep(seconds * this.world.retrySecondMs, undefined, { ref: false });
    }
    updates.pending.delete(update);
    changes.announce();
  }

  private post(update: Update): Promise<Answer> {
    const target = isLoopback(this.url) ? this.url : `${this.world.tunnelTo}${new URL(this.url).pathname}`;
    if (this.stopped || !isLoopback(target)) return Promise.reject(new Error('Connection refused'));
    const headers = {
      'content-type': 'application/json',
      ...(this.secret && { 'x-telegram-bot-api-secret-token': this.secret }),
    };
    return new Promise((resolve, reject) => {
      const options = { method: 'POST', headers, agent: this.agent, timeout: 60_000 };
      const outgoing = request(target, options, (response) => {
        const retryAfter = Number(response.headers['retry-after'] ?? 0);
        text(response).then((body) => resolve({ status: response.statusCode!, retryAfter, body }), reject);
      });
      outgoing.on('timeout', () => outgoing.destroy(new Error('Read timeout expired')));
      outgoing.on('error', reject).end(JSON.stringify(update));
    });
  }
}
