import type { MarkContent, Reading, ReadingChange } from '@anaquel/contracts';
import { api, statusOf } from '../../../api/client';
import { unsavedOf } from './on-device';

const [SOON_MS, RETRY_MS] = [500, 10_000];

/** A mark without content has been removed. */
export type Change =
  { bookId: string; reading: ReadingChange } | { bookId: string; markId: string; mark: MarkContent | null };

interface OutboxListener {
  saved?(change: Change, reading: Reading | undefined): void;
  /** The server will never take it. */
  refused?(change: Change, error: Error): void;
  /** Why changes have to wait, or null when none does. */
  held?(error: Error | null): void;
}

async function send(change: Change): Promise<Reading | undefined> {
  const id = change.bookId;
  if ('reading' in change) return api('PUT /books/:id/reading', { id, body: change.reading });
  if (change.mark) await api('PUT /books/:id/marks/:mark', { id, mark: change.markId, body: change.mark });
  else await api('DELETE /books/:id/marks/:mark', { id, mark: change.markId });
  return undefined;
}

/** Places and marks are written on the device first, and stay there until the server has them. */
class Outbox {
  private readonly listeners = new Set<OutboxListener>();
  private saving = Promise.resolve();
  private timer?: number;

  constructor(private readonly readerId: number) {
    addEventListener('online', () => void this.save());
    document.addEventListener('visibilitychange', () => void this.save());
  }

  waiting(bookId: string): Change[] {
    return Object.values(this.read()).filter((change) => change.bookId === bookId);
  }

  add(change: Change): void {
    // Each page has its own place here, or a stale tab could replace one that is not saved yet.
    this.write(`${change.bookId}/${'reading' in change ? change.reading.deviceId : change.markId}`, change);
    this.saveIn(SOON_MS);
  }

  listen(listener: OutboxListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  save(): Promise<void> {
    clearTimeout(this.timer);
    return (this.saving = this.saving.then(() => this.sendAll()));
  }

  private saveIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), delay);
  }

  private read(): Record<string, Change> {
    return unsavedOf(this.readerId).readJson() as Record<string, Change>;
  }

  private write(key: string, change: Change | undefined): void {
    const json = JSON.stringify({ ...this.read(), [key]: change });
    unsavedOf(this.readerId).write(json === '{}' ? null : json);
  }

  private async sendAll(): Promise<void> {
    for (const [key, change] of Object.entries(this.read())) {
      try {
        const reading = await send(change);
        for (const listener of this.listeners) listener.saved?.(change, reading);
      } catch (error) {
        const isFinal = [400, 404, 409, 413, 422].includes(statusOf(error) ?? 0);
        if (!isFinal) return this.hold(error as Error);
        for (const listener of this.listeners) listener.refused?.(change, error as Error);
      }
      if (JSON.stringify(this.read()[key]) === JSON.stringify(change)) this.write(key, undefined);
    }
    for (const listener of this.listeners) listener.held?.(null);
  }

  private hold(error: Error): void {
    for (const listener of this.listeners) listener.held?.(error);
    // A sign-in that has ended comes back only with a new launch.
    if (statusOf(error) !== 401 && statusOf(error) !== 403) this.saveIn(RETRY_MS);
  }
}

let outbox: Outbox | undefined;

/** A page only ever has one reader. */
export function outboxOf(readerId: number): Outbox {
  return (outbox ??= new Outbox(readerId));
}
