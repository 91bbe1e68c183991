import { open } from 'node:fs/promises';
import PQueue from 'p-queue';
import type { Wanted } from '../scan/protocol';

/** Past this, the scan has overtaken them. */
const MAX_WAITING = 1000;
const READ_BYTES = 16_384;

/** Reads what a scan is about to, only so that the system has it cached. The scan itself meets any error. */
export class CacheWarmer {
  private readonly reads = new PQueue({ concurrency: 4 });
  private readonly discard = Buffer.allocUnsafe(READ_BYTES);

  add(wanted: Wanted[]): void {
    if (this.reads.size > MAX_WAITING) this.reads.clear();
    for (const part of wanted) this.reads.add(() => this.fetch(part)).catch(() => {});
  }

  private async fetch({ file, near }: Wanted): Promise<void> {
    const handle = await open(file);
    try {
      await handle.read(this.discard, 0, READ_BYTES, Math.max(near - READ_BYTES, 0));
    } finally {
      await handle.close();
    }
  }
}
