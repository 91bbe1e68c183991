import { accessSync, constants, mkdirSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, OwnerError } from '../owner-error';
import type { Settings } from '../settings/settings';

export const STATE_FILE = 'state.db';

/** Where databases, thumbnails and secrets live. */
export class DataFolder {
  readonly root: string;

  /** Makes the folder and checks that it can be written, unless it is only to be read. */
  constructor(settings: Pick<Settings, 'DATA_DIR'>, { readOnly = false } = {}) {
    this.root = settings.DATA_DIR;
    if (readOnly) return;
    try {
      mkdirSync(this.root, { recursive: true, mode: 0o700 });
      accessSync(this.root, constants.W_OK);
    } catch (error) {
      throw new OwnerError(
        `Cannot write to the data folder ${this.root} (${messageOf(error)}). Fix its permissions or set DATA_DIR.`,
      );
    }
  }

  path(...names: string[]): string {
    return join(this.root, ...names);
  }

  isWritable(): boolean {
    try {
      accessSync(this.root, constants.W_OK);
      return true;
    } catch {
      return false;
    }
  }

  freeBytes(): number {
    const { bavail, bsize, blocks } = statfsSync(this.root);
    // Some file systems in user space report no size at all.
    return blocks > 0 ? bavail * bsize : Infinity;
  }
}
