import { type FSWatcher, watch } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

/** Starting a watch blocks, so requests get a turn this often. */
const WATCHES_PER_TURN = 50;

/** `renamed` is also true when the name is made or removed. The name is empty when it is not known. */
type OnChange = (name: string, renamed: boolean) => void;

/** The watches on one library. */
export class FolderWatchers {
  private watchers: FSWatcher[] = [];

  /**
   * Watches these folders in place of any before, since a folder that was replaced has lost its watch.
   * The first is the library's root. False if the system has no watches to spare.
   */
  async replace(folders: string[], onChange: OnChange): Promise<boolean> {
    const before = this.watchers;
    this.watchers = [];
    // Linux watches one folder at a time; other systems do it best from the root.
    const recursive = process.platform !== 'linux' && folders.length > 1;
    try {
      for (const folder of recursive ? folders.slice(0, 1) : folders) {
        this.add(folder, recursive, onChange);
        if (this.watchers.length % WATCHES_PER_TURN === 0) await setImmediate();
      }
      return true;
    } catch {
      this.close();
      return false;
    } finally {
      for (const watcher of before) watcher.close();
    }
  }

  close(): void {
    for (const watcher of this.watchers.splice(0)) watcher.close();
  }

  private add(folder: string, recursive: boolean, onChange: OnChange): void {
    try {
      const watcher = watch(folder, { recursive, persistent: false }, (event, name) =>
        onChange(name ?? '', event === 'rename'),
      );
      this.watchers.push(watcher.on('error', () => onChange('', true)));
    } catch (error) {
      // The scan reports a folder that is gone or closed to us.
      if (!/^(ENOENT|EACCES|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
}
