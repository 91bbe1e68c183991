import { join } from 'node:path';

declare const BUILD_DIR: string;

/** A file of the built product. `libs/**\/NAME.thread.ts` is built as `NAME.thread.cjs`. */
export function builtFile(name: string): string {
  return join(BUILD_DIR, name);
}
