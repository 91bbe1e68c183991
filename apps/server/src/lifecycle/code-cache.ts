import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Script } from 'node:vm';
import envPaths from 'env-paths';

/** Beside the build, or with the user's other caches when the installation is not theirs to write to. */
function cacheFolder(buildDir: string): string {
  try {
    accessSync(buildDir, constants.W_OK);
    return join(buildDir, 'code-cache');
  } catch {
    return join(envPaths('anaquel', { suffix: '' }).cache, 'code-cache');
  }
}

/** Keeps what V8 compiled during one start for the next, which it halves. */
export class CodeCache {
  private readonly folder: string;
  /** V8 checks only the length of the source, so the name must tell builds apart. */
  private readonly prefix: string;
  private readonly unsaved = new Map<string, Script>();

  constructor(entry: string) {
    this.folder = cacheFolder(dirname(entry));
    this.prefix = `${process.version}-${process.arch}-${statSync(entry).ctimeMs}-`;
  }

  compile(chunk: string, compile: (cachedData?: Buffer) => Script): Script {
    const file = join(this.folder, `${this.prefix}${basename(chunk)}.v8`);
    const cachedData = existsSync(file) ? readFileSync(file) : undefined;
    const script = compile(cachedData);
    if (!cachedData || script.cachedDataRejected) this.unsaved.set(file, script);
    return script;
  }

  save(): void {
    if (this.unsaved.size === 0) return;
    try {
      mkdirSync(this.folder, { recursive: true });
      for (const name of readdirSync(this.folder)) {
        if (!name.startsWith(this.prefix)) rmSync(join(this.folder, name), { force: true });
      }
      for (const [file, script] of this.unsaved) {
        // V8 trusts what it is given, so a file must never be seen half written.
        const draft = `${file}.${process.pid}`;
        writeFileSync(draft, script.createCachedData(), { flush: true });
        renameSync(draft, file);
      }
    } catch {
      // Without a cache, starting is only slower.
    }
    this.unsaved.clear();
  }
}
