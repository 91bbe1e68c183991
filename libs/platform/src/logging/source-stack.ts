import { readFileSync } from 'node:fs';
import { SourceMap, type SourceMapPayload, type SourceOrigin } from 'node:module';
import { inspect } from 'node:util';

/** A place in a bundle, as a stack trace gives it. */
const BUNDLED_PLACE = /(?<=\(|at (?:async )?)((?:\/|\w:\\)[^\n]*?\.cjs):(\d+):(\d+)/g;

/** There are only so many places in the code, and an error that repeats must not cost a map's reading each time. */
const knownPlaces = new Map<string, string>();

function readMap(bundle: string): SourceMap | null {
  try {
    return new SourceMap(JSON.parse(readFileSync(`${bundle}.map`, 'utf8')) as SourceMapPayload);
  } catch {
    return null;
  }
}

/**
 * Rewrites a stack trace so that it names source files. Node's own `--enable-source-maps` would read every map
 * at every start, and keep them.
 */
export function sourceStack(stack: string): string {
  const maps = new Map<string, SourceMap | null>();
  return stack.replace(BUNDLED_PLACE, (place, bundle: string, line: string, column: string) => {
    if (!knownPlaces.has(place)) {
      if (!maps.has(bundle)) maps.set(bundle, readMap(bundle));
      const origin: Partial<SourceOrigin> = maps.get(bundle)?.findOrigin(Number(line), Number(column)) ?? {};
      const file = origin.fileName?.replace('../', '');
      knownPlaces.set(place, file ? `${file}:${origin.lineNumber}:${origin.columnNumber}` : place);
    }
    return knownPlaces.get(place)!;
  });
}

/** In place of Node's report, which would quote a whole line of the minified bundle. */
export function crash(error: unknown): never {
  console.error(sourceStack(error instanceof Error && error.stack ? error.stack : inspect(error)));
  process.exit(1);
}
