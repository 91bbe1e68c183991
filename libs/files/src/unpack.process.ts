import { createReadStream, createWriteStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { crc32, createInflateRaw } from 'node:zlib';
import { OpenFile, ZipArchive } from '@anaquel/formats';
import { answerRequests } from '@anaquel/platform';
import { ZipFile } from 'yazl';

/** Writes at `target` the entry of the archive at `path` or, without `entry`, the EPUB that the folder holds. */
export interface Unpacking {
  path: string;
  entry?: string;
  target: string;
}

/** The same bytes whenever they are made. */
const ENTRY_OPTIONS = { mtime: new Date(2000, 0), mode: 0o100644, forceDosTimestamp: true };

async function* entryBytes(path: string, entry: string): AsyncGenerator<Buffer> {
  const file = new OpenFile(path);
  let place;
  try {
    place = new ZipArchive(file).locate(entry);
  } finally {
    file.close();
  }
  const packed = createReadStream(path, { start: place.start, end: place.start + place.packedSize - 1 });
  let [size, crc] = [0, 0];
  for await (const chunk of (place.deflated ? packed.compose(createInflateRaw()) : packed) as Readable) {
    if ((size += (chunk as Buffer).length) > place.size) break;
    crc = crc32(chunk as Buffer, crc);
    yield chunk;
  }
  if (size !== place.size || crc !== place.crc) throw new Error(`${entry} is corrupt.`);
}

async function folderBytes(folder: string): Promise<NodeJS.ReadableStream> {
  // Symbolic links are neither files nor followed, so nothing outside the folder gets in.
  const names = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
  const zip = new ZipFile();
  zip.on('error', (error: Error) => (zip.outputStream as Readable).destroy(error));
  zip.addBuffer(Buffer.from('application/epub+zip'), 'mimetype', { ...ENTRY_OPTIONS, compress: false });
  for (const name of names.sort()) {
    if (name !== 'mimetype') zip.addFile(join(folder, name), name, ENTRY_OPTIONS);
  }
  zip.end();
  return zip.outputStream;
}

answerRequests<Unpacking, void>(async ({ path, entry, target }) =>
  pipeline(
    entry === undefined ? await folderBytes(path) : entryBytes(path, entry),
    createWriteStream(target),
  ),
);
