import { execFile, type ExecFileException } from 'node:child_process';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { FileFault, MEGABYTE } from '@anaquel/formats';
import which from 'which';
import { MAX_CALIBRE_BYTES, MAX_CALIBRE_SECONDS } from './limits';

/** Runs `ebook-convert`, which knows formats by their extensions, with the target's folder as its home. */
export async function runCalibre(program: string, source: string, target: string): Promise<void> {
  const folder = dirname(target);
  // Linux has prlimit. Elsewhere only the time is limited.
  const prlimit = await which('prlimit', { nothrow: true });
  const limits = prlimit ? [`--data=${MAX_CALIBRE_BYTES}`, `--cpu=${MAX_CALIBRE_SECONDS}`, program] : [];
  // The server's settings hold secrets, and none of them is passed on.
  const env = {
    PATH: process.env['PATH'],
    SYSTEMROOT: process.env['SYSTEMROOT'],
    LANG: 'C.UTF-8',
    HOME: folder,
    CALIBRE_CONFIG_DIRECTORY: folder,
    CALIBRE_CACHE_DIRECTORY: folder,
    CALIBRE_TEMP_DIR: folder,
    // PDFs are printed by Chromium, whose sandbox does not start as root.
    QTWEBENGINE_CHROMIUM_FLAGS: process.getuid?.() === 0 ? '--no-sandbox' : undefined,
  };
  const options = { env, cwd: folder, timeout: MAX_CALIBRE_SECONDS * 1000, maxBuffer: 16 * MEGABYTE };
  try {
    await promisify(execFile)(prlimit ?? program, [...limits, source, target], {
      ...options,
      killSignal: 'SIGKILL',
    });
  } catch (error) {
    const { killed, stderr = '', syscall } = error as ExecFileException;
    if (syscall) throw error;
    if (killed)
      throw new FileFault(
        'too-slow',
        `Calibre took longer than the limit of ${MAX_CALIBRE_SECONDS} seconds.`,
      );
    if (/DRMError|locked by DRM/.test(stderr))
      throw new FileFault('encrypted', 'The book is protected by DRM.');
    if (stderr.includes('MemoryError')) throw new FileFault('too-large', 'Calibre ran out of memory.');
    const [reason] = stderr.trim().split('\n').slice(-1);
    throw new FileFault('damaged', `Calibre could not convert the book (${reason?.slice(0, 200)}).`);
  }
}
