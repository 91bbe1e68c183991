import { statfsSync, statSync } from 'node:fs';
import type { Scan } from '../scan';

/** Linux takes one watch for each folder, and often allows a user 8,192 in all. */
const MAX_WATCHED_FOLDERS = 4000;
/** NFS, SMB in three forms, and 9P, as Linux numbers them. None tells of another machine's changes. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997];

/** The folders to watch: all that a walk enters or, of too many, those nearest the top, where new books show. */
export class FolderWatch {
  private readonly byDepth: [path: string, changedAt: number | null][][] = [];
  private entered = 0;

  constructor(private readonly scan: Scan) {}

  /** Before the folder is listed. */
  enter(path: string, depth: number): void {
    this.entered++;
    const level = (this.byDepth[depth] ??= []);
    if (level.length < MAX_WATCHED_FOLDERS) level.push([path, this.timeOf(path)]);
  }

  /** False if something changed after the walk passed and before the watch began. */
  async begin(): Promise<boolean> {
    const { server, watchdog, root, order } = this.scan;
    if (order.own) return true;
    const shared = NETWORK_FILE_SYSTEMS.includes(watchdog.during(() => statfsSync(root)).type);
    const watched = shared ? [] : this.byDepth.flat().slice(0, MAX_WATCHED_FOLDERS);
    const watching = shared ? 'network-share' : this.entered > watched.length ? 'too-large' : 'yes';
    await server.watchFolders(
      watched.map(([path]) => path),
      watching,
    );
    return watched.every(([path, time]) => this.timeOf(path) === time);
  }

  private timeOf(path: string): number | null {
    return this.scan.orNull(() => statSync(path).mtimeMs);
  }
}
