import { createHash } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { BookPage, Delivery, LedgerEntry, Page, QueueStatus } from '@anaquel/contracts';
import { type CalibreBook, CalibreLibrary, findRedis, startRedis, tempFolder } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect } from 'vitest';
import { FakeTelegram, type FakeUser, Product, type ProductOptions } from '../../src';

export type Driver = 'embedded' | 'bullmq';

export const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');

/** Bytes that no other title has. */
export const bytesOf = (title: string, size = 2000) => Buffer.alloc(size, `${title};`);

export const bookOf = (title: string, size?: number, rest: Partial<CalibreBook> = {}): CalibreBook => ({
  title,
  formats: { epub: bytesOf(title, size) },
  ...rest,
});

export function eachDriver(title: string, suite: (driver: Driver) => void) {
  describe(`${title}, embedded`, () => suite('embedded'));
  describe.skipIf(!findRedis())(`${title}, on BullMQ`, () => suite('bullmq'));
}

interface StageOptions extends Pick<ProductOptions, 'env' | 'updates'> {
  driver?: Driver;
  telegram?: Parameters<typeof FakeTelegram.start>[0];
}

/** The product with a library, a Telegram and perhaps a Redis, for the length of a `describe`. */
export class Stage {
  library!: CalibreLibrary;
  telegram!: FakeTelegram;
  product!: Product;
  redis!: Awaited<ReturnType<typeof startRedis>>;
  private readonly ids = new Map<string, string>();

  constructor(
    private readonly books: CalibreBook[],
    { driver, env, updates, telegram }: StageOptions = {},
  ) {
    let folder: ReturnType<typeof tempFolder>;
    beforeAll(async () => {
      folder = tempFolder();
      this.library = CalibreLibrary.create(join(folder.path, 'library'), books);
      this.telegram = await FakeTelegram.start(telegram);
      if (driver === 'bullmq') this.redis = await startRedis();
      this.product = new Product({
        libraries: [this.library.root],
        telegram: this.telegram,
        updates,
        scanned: true,
        env: { ACCESS: 'public', REDIS_URL: this.redis?.url, ...env },
      });
      await this.product.start();
      const { items } = await this.product.get<BookPage>('/api/books?limit=100');
      for (const { id, title } of items) this.ids.set(title, id);
    });
    afterAll(async () => {
      await this.product.close();
      await Promise.all([this.telegram.close(), this.redis?.stop()]);
      folder.remove();
    });
  }

  id(title: string) {
    return this.ids.get(title)!;
  }

  /** The book's number in Calibre. */
  number(title: string) {
    return this.books.findIndex((book) => book.title === title) + 1;
  }

  /** Moves a book's folder on disk, and returns the function that tells the database and scans. */
  moveFolder(title: string, folder: string) {
    const target = join(this.library.root, folder);
    mkdirSync(dirname(target), { recursive: true });
    renameSync(this.library.folderOf(this.number(title)), target);
    return (recordedAs = folder) => {
      const update = 'UPDATE books SET path = ?, last_modified = ? WHERE id = ?';
      this.library.change((db) =>
        db.prepare(update).run(recordedAs, new Date().toISOString(), this.number(title)),
      );
      return this.product.scan();
    };
  }

  async readerWith(body: object) {
    const reader = this.telegram.user();
    await this.product.call('PUT', `/api/admin/readers/${reader.id}`, { body });
    return reader;
  }

  /** The reader's latest row in the ledger. */
  async entryOf({ id }: { id: number }) {
    return (await this.product.get<Page<LedgerEntry>>(`/api/admin/deliveries?readerId=${id}`)).items[0];
  }

  request(as: FakeUser, title: string, format?: string) {
    const body = { bookId: this.id(title), format };
    return this.product.call<Delivery & { code?: string }>('POST', '/api/deliveries', { as, body });
  }

  /** Resolves with the delivery's id once it is accepted. */
  async ask(as: FakeUser, title: string, format?: string) {
    const { status, body } = await this.request(as, title, format);
    expect({ status, body }).toMatchObject({ status: 202 });
    return body.id;
  }

  delivery(id: string) {
    return this.product.get<Delivery>(`/api/deliveries/${id}`);
  }

  async settled(id: string, status: 'sent' | 'failed' = 'sent') {
    await expect.poll(async () => (await this.delivery(id)).status).toBe(status);
  }

  /** Has the book sent to a new reader, and returns what arrived. */
  async fetchOnce(title: string) {
    const reader = this.telegram.user();
    await this.settled(await this.ask(reader, title));
    expect(this.received(reader)).toHaveLength(1);
    return this.received(reader)[0]!;
  }

  received({ id }: { id: number }) {
    return this.telegram.documents.filter(({ chatId }) => chatId === id);
  }

  sends({ id }: { id: number }) {
    return this.telegram.callsTo('sendDocument').filter(({ chatId }) => chatId === id);
  }

  queue() {
    return this.product.get<QueueStatus>('/api/admin/queue');
  }

  async idle() {
    await expect.poll(() => this.queue()).toMatchObject({ waiting: 0, sending: 0, notices: 0 });
  }

  pause(paused: boolean) {
    return this.product.call<QueueStatus>('PATCH', '/api/admin/queue', { body: { paused } });
  }

  /** Keeps Telegram from answering the next document to this chat, until the returned function is called. */
  hold({ id }: { id: number }) {
    let release!: () => void;
    const hold = new Promise<void>((resolve) => (release = resolve));
    this.telegram.inject({ method: 'sendDocument', chatId: id, hold });
    return release;
  }
}
