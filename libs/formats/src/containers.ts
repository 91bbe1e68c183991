import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { FileFault, MEGABYTE } from './file-fault';
import type { EpubEntries } from './folder-archive';
import { decodeXml, type OpenFile } from './open-file';
import { firstNamed, parseXml } from './xml';
import { ZipArchive } from './zip-archive';

/** The entry of an EPUB that holds its package document. */
export function packagePathOf(zip: EpubEntries): string {
  const packages = zip.names(/\.opf$/i);
  // With a single package there is nothing for the container to say, which saves a read.
  const container = packages.length !== 1 && zip.find('META-INF/container.xml');
  const elements = container ? parseXml(decodeXml(zip.read(container, MEGABYTE))) : [];
  const stated = firstNamed(elements, 'rootfile')?.attributes['full-path'];
  const path = (stated && zip.find(stated)) || packages[0];
  if (!path) throw new FileFault('bad-metadata', 'The EPUB has no package document.');
  return path;
}

/** The entry that a link in the entry `from` leads to, whether or not the link is percent-encoded. */
export function entryAt(zip: EpubEntries, from: string, href: string | undefined): string | undefined {
  if (!href) return undefined;
  const path = posix.resolve('/', posix.dirname(from), href).slice(1);
  return zip.find(unescape(path.replace(/#.*/, ''))) ?? zip.find(path);
}

/** Plain or zipped, whatever the extension says. */
export function fictionBookBytes(file: OpenFile, limit: number): Buffer {
  if (!ZipArchive.begins(file)) return file.readAll(limit);
  const zip = new ZipArchive(file);
  return zip.read(zip.names(/\.fb2$/i)[0] ?? '.fb2 file', limit);
}
