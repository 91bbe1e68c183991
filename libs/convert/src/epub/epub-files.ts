import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';

/** An EPUB's files by path, each read only when it is written, so that a large book is never whole in memory. */
export type EpubFiles = Map<string, () => Buffer | string>;

export interface Epub {
  files: EpubFiles;
  /** The paths of its XHTML documents. */
  pages: string[];
  /** The source is this EPUB already. */
  isUnchanged?: boolean;
}

export const XHTML = 'application/xhtml+xml';
export const CONTAINER_PATH = 'META-INF/container.xml';

/** The same files give the same bytes, at any time and in any time zone. */
export async function writeEpub(files: EpubFiles, target: string): Promise<void> {
  const zip = new ZipFile();
  const dated = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };
  const output = zip.outputStream as Readable;
  zip.on('error', (error: Error) => output.destroy(error));
  zip.addBuffer(Buffer.from('application/epub+zip'), 'mimetype', { ...dated, compress: false });
  for (const [path, read] of files) {
    const compressionLevel = /\.(?:jpe?g|png|gif|webp|mp[34]|woff2?)$/i.test(path) ? 1 : 4;
    const bytes = function* (): Generator<Buffer | string> {
      yield read();
    };
    zip.addReadStreamLazy(path, { ...dated, compressionLevel }, (take) => {
      const source = Readable.from(bytes(), { objectMode: false });
      take(
        null,
        source.on('error', (error) => output.destroy(error)),
      );
    });
  }
  zip.end();
  await pipeline(output, createWriteStream(target));
}
