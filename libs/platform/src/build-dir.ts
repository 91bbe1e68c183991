import { join } from 'node:path';

declare const BUILD_DIR: string;

/** A file of the built product. In `libs`, each `NAME.thread.ts` and `NAME.process.ts` is built as a `.cjs`. */
export function builtFile(name: string): string {
  return join(BUILD_DIR, name);
}
