import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { Logger } from '@nestjs/common';
import type { DataFolder } from './data-folder';
import { isOutOfSpace } from './disk-errors';

const RESERVE_FILE = 'reserve';
const RESERVE_BYTES = 4_000_000;
/** With less than this free, the disk counts as full. */
const LEAST_FREE_BYTES = 1_000_000;
const RECHECK_MS = 2000;

/**
 * Knows whether the data folder's disk is full. It keeps a file of no use but its size, and deletes it when the
 * disk fills, so that what has already happened can still be written down. The disk has room again once that
 * file fits again.
 */
export class DataDisk extends EventEmitter<{ changed: [] }> {
  isFull = false;
  private readonly logger = new Logger('Disk');
  private readonly reserve: string;
  private recheck: NodeJS.Timeout | undefined;

  constructor(private readonly folder: DataFolder) {
    super();
    this.reserve = folder.path(RESERVE_FILE);
  }

  /** Looks now, which takes microseconds, and returns `isFull`. */
  check(): boolean {
    if (this.folder.freeBytes() < LEAST_FREE_BYTES) this.noteFull();
    return this.isFull;
  }

  /** A quota shows only in a failed write. Returns whether the error means that the disk is full. */
  noteError(error: unknown): boolean {
    if (isOutOfSpace(error)) this.noteFull();
    return isOutOfSpace(error);
  }

  /** Never rejects. */
  async keepReserve(): Promise<void> {
    try {
      if (statSync(this.reserve, { throwIfNoEntry: false })?.size !== RESERVE_BYTES) {
        if (this.folder.freeBytes() < RESERVE_BYTES + 2 * LEAST_FREE_BYTES) return this.noteFull();
        // Zeros would take no room on a file system that compresses.
        await writeFile(this.reserve, randomBytes(RESERVE_BYTES));
      }
      this.setFull(false);
    } catch (error) {
      this.noteError(error);
    }
  }

  private noteFull(): void {
    rmSync(this.reserve, { force: true });
    clearTimeout(this.recheck);
    this.recheck = setTimeout(() => void this.keepReserve(), RECHECK_MS).unref();
    this.setFull(true);
  }

  private setFull(isFull: boolean): void {
    if (isFull === this.isFull) return;
    this.isFull = isFull;
    if (isFull) this.logger.error(`The disk of ${this.folder.root} is full. Free some space on it.`);
    else this.logger.log(`The disk of ${this.folder.root} has room again.`);
    this.emit('changed');
  }
}
