import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';

export const VARIABLE = /\$\{(\w+)\}|\$([A-Za-z_]\w*)|%(\w+)%/g;

/**
 * An absolute path. Nothing expands `~` or `$HOME` inside quotes or in `.env`, so this does. A variable that is
 * not set stays as it is, and so does a path that exists with a `$` in its name.
 */
export function expandPath(typed: string): string {
  const path = typed.replace(/^~(?=$|[\\/])/, () => homedir());
  const expanded = path.replace(VARIABLE, (whole, braced?: string, bare?: string, windows?: string) => {
    const name = braced ?? bare ?? windows ?? '';
    return (name === 'HOME' ? homedir() : process.env[name]) ?? whole;
  });
  return resolve(expanded === path || existsSync(path) ? path : expanded);
}
