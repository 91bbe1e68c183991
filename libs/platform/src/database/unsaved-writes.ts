import { Logger } from '@nestjs/common';
import type Database from 'better-sqlite3';
import type { DataDisk } from '../data-folder/data-disk';

const RETRY_MS = 1000;

/** Writes that a full disk has refused, kept in order and tried again until it takes them. */
export class UnsavedWrites {
  private readonly writes: { write: () => void; onSaved: () => void }[] = [];
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly sql: Database.Database,
    private readonly disk: DataDisk,
  ) {}

  add(write: () => void): Promise<void> {
    return new Promise((onSaved) => {
      if (this.writes.push({ write, onSaved }) === 1) this.flush();
    });
  }

  flush(): void {
    clearTimeout(this.retry);
    if (!this.sql.open) return;
    for (let next = this.writes[0]; next; next = this.writes[0]) {
      // The first failure gives up the disk's reserve, so a second try may do.
      if (!this.commit(next.write) && !this.commit(next.write)) {
        this.retry = setTimeout(() => this.flush(), RETRY_MS).unref();
        return;
      }
      this.writes.shift();
      next.onSaved();
    }
  }

  /** False for lack of room. Any other failure would only repeat, so it is logged and the write is dropped. */
  private commit(write: () => void): boolean {
    try {
      // Once emptied, SQLite's log is written over from its start, which needs no new room.
      if (this.disk.isFull) this.sql.pragma('wal_checkpoint(PASSIVE)');
    } catch {
      // The log may still have room at its end.
    }
    try {
      this.sql.transaction(write)();
    } catch (error) {
      if (this.disk.noteError(error)) return false;
      new Logger('State').error(error);
    }
    return true;
  }
}
