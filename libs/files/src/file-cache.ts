import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { FoundFile } from './resolve-library-file';

const BLOCK_BYTES = 4096;

/** Files in one folder, bounded in total size; the least recently used go first. It may be deleted at any time. */
export class FileCache {
  /** Listed on the first write, so that neither a start nor a hit waits for it. */
  private listing?: Promise<void>;
  private readonly sizes: LRUCache<string, number>;

  constructor(
    private readonly folder: string,
    maxBytes: number,
  ) {
    this.sizes = new LRUCache({
      maxSize: maxBytes,
      // A file larger than the cache stays until the next one comes.
      sizeCalculation: (bytes) => Math.min(Math.ceil((bytes + 1) / BLOCK_BYTES) * BLOCK_BYTES, maxBytes),
      noDisposeOnSet: true,
      dispose: (_, name) => void rm(join(folder, name), { force: true }).catch(() => undefined),
    });
  }

  async find(name: string): Promise<FoundFile | null> {
    this.sizes.get(name);
    const path = join(this.folder, name);
    const stats = await stat(path).catch(() => null);
    // A power cut can leave an empty file.
    return stats?.size ? { path, size: stats.size, mtimeMs: stats.mtimeMs } : null;
  }

  /** The file has its name only once `write` has finished it. */
  async add(name: string, write: (path: string) => Promise<void>): Promise<FoundFile> {
    await mkdir(this.folder, { recursive: true });
    await (this.listing ??= this.list());
    const path = join(this.folder, name);
    try {
      await write(`${path}.part`);
      await rename(`${path}.part`, path);
    } catch (error) {
      await rm(`${path}.part`, { force: true });
      throw error;
    }
    const { size, mtimeMs } = await stat(path);
    this.sizes.set(name, size);
    return { path, size, mtimeMs };
  }

  private async list(): Promise<void> {
    const files = [];
    for (const name of await readdir(this.folder).catch(() => [])) {
      const stats = await stat(join(this.folder, name)).catch(() => null);
      if (stats) files.push({ name, size: stats.size, usedAt: Math.max(stats.atimeMs, stats.mtimeMs) });
    }
    for (const { name, size } of files.sort((a, b) => a.usedAt - b.usedAt)) this.sizes.set(name, size);
  }
}
