import { copyFile, mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FileFault, tooLarge } from '@anaquel/formats';
import { Subprocess, SubprocessError } from '@anaquel/platform';
import { runCalibre } from './calibre';
import { BUILT_IN_SOURCES, BUILT_IN_TARGETS, type Conversion, findCalibre, isBuiltIn } from './conversions';
import type { ConversionFault } from './convert.process';
import { MAX_HEAP_MEGABYTES, MAX_SECONDS, MAX_SOURCE_BYTES } from './limits';

const converter = new Subprocess<Conversion, ConversionFault>('convert', {
  timeLimitMs: MAX_SECONDS * 1000,
  idleMs: 20_000,
  execArgv: [`--max-old-space-size=${MAX_HEAP_MEGABYTES}`],
});

async function convertInProcess(conversion: Conversion): Promise<void> {
  const fault = await converter.run(conversion).catch((error: unknown) => {
    if (!(error instanceof SubprocessError) || error.reason === 'threw') throw error;
    throw new FileFault(error.reason === 'too-slow' ? 'too-slow' : 'too-large', error.message);
  });
  if (fault) throw new FileFault(fault.cause, fault.message);
}

/** Every conversion passes through an EPUB of ours, which is where the metadata and the cover go in. */
async function convertWithCalibre(program: string, conversion: Conversion, folder: string): Promise<void> {
  let { source, from } = conversion;
  if (!BUILT_IN_SOURCES.has(from)) {
    if ((await stat(source)).size > MAX_SOURCE_BYTES) throw tooLarge('The file', MAX_SOURCE_BYTES);
    await copyFile(source, join(folder, `source.${from}`));
    await runCalibre(program, join(folder, `source.${from}`), join(folder, 'source.epub'));
    [source, from] = [join(folder, 'source.epub'), 'epub'];
  }
  if (BUILT_IN_TARGETS.includes(conversion.to)) return convertInProcess({ ...conversion, source, from });
  const [epub, result] = [join(folder, 'book.epub'), join(folder, `book.${conversion.to}`)];
  await convertInProcess({ ...conversion, source, from, to: 'epub', target: epub });
  await runCalibre(program, epub, result);
  await copyFile(result, conversion.target);
}

/** Converts outside this process. Rejects with a `FileFault` when the book is the cause, and trying again is no use. */
export async function convertBook(conversion: Conversion): Promise<void> {
  const { from, to } = conversion;
  if (isBuiltIn(conversion)) return convertInProcess(conversion);
  const program = findCalibre();
  if (!program) throw new Error(`Converting ${from} to ${to} needs Calibre's ebook-convert on PATH.`);
  const folder = await mkdtemp(join(tmpdir(), 'anaquel-convert-'));
  try {
    await convertWithCalibre(program, conversion, folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
