import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type DataFolder, Secrets } from '@anaquel/platform';
import { writeBackup } from './write-backup';

const KEPT = 7;

/** A server's own backups in BACKUP_DIR. Another's, such as those of a lost server, are never pruned. */
export class BackupFolder {
  private readonly suffix: string;

  constructor(
    private readonly data: DataFolder,
    private readonly root: string,
  ) {
    const server = createHash('sha256').update(new Secrets(data, {}).urlKey).digest('hex').slice(0, 6);
    this.suffix = `-${server}.tar.gz`;
  }

  /** Writes the day's backup, unless there is one. */
  async add(day: string): Promise<void> {
    // Its parents are not made: they may be a disk that is not mounted.
    if (!existsSync(this.root)) mkdirSync(this.root, { mode: 0o700 });
    const file = join(this.root, `anaquel-${day}${this.suffix}`);
    if (existsSync(file)) return;
    for (const draft of this.files(new RegExp(`${this.suffix}\\.\\d+\\.part$`))) rmSync(draft);
    await writeBackup(this.data, file);
    const older = this.backups().filter((other) => other !== file);
    for (const other of older.slice(KEPT - 1)) rmSync(other);
  }

  /** Null when there is none, or the folder cannot be read. */
  lastWrittenAt(): string | null {
    try {
      const [newest] = this.backups();
      return newest ? statSync(newest).mtime.toISOString() : null;
    } catch {
      return null;
    }
  }

  private backups(): string[] {
    return this.files(new RegExp(`^anaquel-\\d{4}-\\d\\d-\\d\\d${this.suffix}$`));
  }

  /** Newest first. */
  private files(pattern: RegExp): string[] {
    const names = readdirSync(this.root).filter((name) => pattern.test(name));
    return names
      .sort()
      .reverse()
      .map((name) => join(this.root, name));
  }
}
