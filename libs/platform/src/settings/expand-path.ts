import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** An absolute path. Shells leave `~` unexpanded inside quotes and in `.env`. */
export function expandPath(path: string): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));
}
