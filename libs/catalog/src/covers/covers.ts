import { hash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { FileCache } from '@anaquel/files';
import { MEGABYTE } from '@anaquel/formats';
import { DataFolder, messageOf } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { BookRecord } from '../book-record';
import { Libraries } from '../libraries';
import type { ThumbnailSize } from './thumbnail-job';
import { makeThumbnail } from './thumbnails';

const MAX_CACHE_BYTES = 500 * MEGABYTE;
const RETRY_BAD_COVER_MS = 600_000;

type CoveredBook = Pick<BookRecord, 'id' | 'libraryId' | 'folder' | 'cover' | 'version'>;

@Injectable()
export class Covers {
  private readonly logger = new Logger('Covers');
  private readonly cache: FileCache;
  private readonly underWay = new Map<string, Promise<Buffer | null>>();
  private readonly bad = new LRUCache<string, true>({ max: 1000, ttl: RETRY_BAD_COVER_MS });
  private readonly counts = { made: 0, failed: 0, cacheHits: 0 };

  constructor(
    private readonly libraries: Libraries,
    dataFolder: DataFolder,
  ) {
    this.cache = new FileCache(dataFolder.path('thumbnails'), MAX_CACHE_BYTES);
  }

  /** Changes whenever the thumbnail may. */
  keyOf({ id, version, cover }: CoveredBook, size: ThumbnailSize): string {
    return hash('sha256', JSON.stringify([id, version, cover, size])).slice(0, 32);
  }

  /** A JPEG, or null if the book has no cover that can be read now. */
  async thumbnail(book: CoveredBook, size: ThumbnailSize): Promise<Buffer | null> {
    const name = `${this.keyOf(book, size)}.jpg`;
    if (!book.cover || this.bad.has(name)) return null;
    const jpeg = this.underWay.get(name) ?? this.fetch(book, size, name);
    this.underWay.set(name, jpeg);
    return jpeg;
  }

  /** For a book's card in a chat. */
  photo(book: CoveredBook): Promise<Buffer | null> {
    return this.thumbnail(book, 'large');
  }

  status(): { made: number; failed: number; cacheHits: number } {
    return { ...this.counts };
  }

  private async fetch(book: CoveredBook, size: ThumbnailSize, name: string): Promise<Buffer | null> {
    const file = await this.cache.find(name);
    const cached = file && (await readFile(file.path).catch(() => null));
    if (cached) this.counts.cacheHits++;
    const jpeg = cached ?? (await this.make(book, size, name).catch(() => null));
    const stored =
      jpeg && !cached ? this.cache.add(name, (path) => writeFile(path, jpeg)) : Promise.resolve();
    void stored
      .catch((error) => this.logger.warn(`Cannot keep a thumbnail: ${messageOf(error)}`))
      .finally(() => this.underWay.delete(name));
    return jpeg;
  }

  private async make(
    { libraryId, folder, cover }: CoveredBook,
    size: ThumbnailSize,
    name: string,
  ): Promise<Buffer | null> {
    const library = this.libraries.get(libraryId);
    if (!cover || library?.state !== 'online') return null;
    const outcome = await makeThumbnail({ root: library.root, folder, cover }, size, this.libraries.roots());
    this.counts[outcome.jpeg ? 'made' : 'failed']++;
    if (outcome.jpeg) return outcome.jpeg;
    if (outcome.lasting) this.bad.set(name, true);
    this.logger[outcome.lasting ? 'warn' : 'debug'](
      `No cover from ${library.name}/${folder}/${cover.file}: ${outcome.reason}`,
    );
    return null;
  }
}
