import { statfsSync, statSync } from 'node:fs';
import type { Scan } from '../scan';
import { MAX_WATCHED_FOLDERS } from '../protocol';

/** NFS, SMB in three forms, and 9P, as Linux numbers them. None tells of another machine's changes. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997];

/** The folders that a walk enters, for as long as they are few enough to watch. */
export class FolderWatch {
  private readonly changedAt = new Map<string, number | null>();

  constructor(private readonly scan: Scan) {}

  /** Before the folder is listed. */
  enter(path: string): void {
    if (this.changedAt.size <= MAX_WATCHED_FOLDERS) this.changedAt.set(path, this.timeOf(path));
  }

  /** False if something changed after the walk passed and before the watch began. */
  async begin(): Promise<boolean> {
    const { server, watchdog, root } = this.scan;
    const shared = NETWORK_FILE_SYSTEMS.includes(watchdog.during(() => statfsSync(root)).type);
    if (shared || this.changedAt.size > MAX_WATCHED_FOLDERS) {
      await server.watch(shared ? 'network-share' : 'too-large');
      return true;
    }
    await server.watch([...this.changedAt.keys()]);
    return [...this.changedAt].every(([path, time]) => this.timeOf(path) === time);
  }

  private timeOf(path: string): number | null {
    return this.scan.watchdog.during(() => {
      try {
        return statSync(path).mtimeMs;
      } catch {
        return null;
      }
    });
  }
}
