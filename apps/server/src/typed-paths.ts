import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expandPath } from '@anaquel/platform';

/** `npm start` runs in the checkout, wherever it was typed. */
export function typedPath(path: string): string {
  const { npm_lifecycle_event: script, INIT_CWD: typedIn } = process.env;
  return expandPath(script === 'start' && typedIn && !path.startsWith('~') ? resolve(typedIn, path) : path);
}

/** A shell splits a path with spaces and no quotes into several, none of which exists. */
export function typedLibraries(words: string[]): string[] {
  const whole = typedPath(words.join(' '));
  return words.length > 1 && existsSync(whole) ? [whole] : words.filter(Boolean).map(typedPath);
}
