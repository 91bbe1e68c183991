import { subscribe } from 'node:diagnostics_channel';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { CodeCache } from './lifecycle/code-cache';
import { STARTED_CHANNEL } from './lifecycle/started-channel';

declare const BUILD_DIR: string;

/** Long enough for the first requests to have run, so that their code is kept too. */
const WARM_UP_MS = 3000;

const entry = join(BUILD_DIR, 'main.cjs');
const requirePackage = createRequire(entry);
const cache = new CodeCache(entry);
const chunks = new Map<string, { exports: unknown }>();

/** `require` for the bundle's chunks, compiled through the cache. Node's own cache needs version 22. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return requirePackage(id);
  let chunk = chunks.get(id);
  if (!chunk) {
    chunks.set(id, (chunk = { exports: {} }));
    const filename = join(BUILD_DIR, id);
    const source = `(function(exports,require,module,__filename,__dirname){\n${readFileSync(filename, 'utf8')}\n})`;
    const script = cache.compile(
      id,
      (cachedData) => new Script(source, { filename, lineOffset: -1, cachedData }),
    );
    const run = script.runInThisContext() as (...scope: unknown[]) => void;
    run(chunk.exports, load, chunk, filename, dirname(filename));
  }
  return chunk.exports;
}

// Node spares packages these warnings only inside node_modules, and an owner can do nothing about bundled ones.
process.noDeprecation = true;
subscribe(STARTED_CHANNEL, () => {
  setTimeout(() => cache.save(), WARM_UP_MS).unref();
  process.once('exit', () => cache.save());
});
load('./main.cjs');
