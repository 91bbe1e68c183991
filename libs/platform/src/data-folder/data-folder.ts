import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, OwnerError } from '../owner-error';
import type { Settings } from '../settings/settings';

/** Where databases, thumbnails and secrets live. */
export class DataFolder {
  readonly root: string;

  constructor(settings: Pick<Settings, 'DATA_DIR'>) {
    this.root = settings.DATA_DIR;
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
}
