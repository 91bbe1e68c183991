import { decodeXml, FileFault, firstNamed, type OpenFile, parseXml, ZipArchive } from '@anaquel/formats';
import { findEpubCover, isDeclaredCover } from './epub-cover';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { OpfMetadata } from './opf-metadata';

function packagePath(zip: ZipArchive): string {
  const packages = zip.names(/\.opf$/i);
  // With a single package there is nothing for the container to say, which saves a read.
  const container = packages.length !== 1 && zip.find('META-INF/container.xml');
  const elements = container ? parseXml(decodeXml(zip.read(container, MAX_METADATA_BYTES))) : [];
  const stated = firstNamed(elements, 'rootfile')?.attributes['full-path'];
  const path = (stated && zip.find(stated)) || packages[0];
  if (!path) throw new FileFault('bad-metadata', 'The EPUB has no package document.');
  return path;
}

export function readEpub(file: OpenFile, name: string): FileReading {
  const zip = new ZipArchive(file);
  const path = packagePath(zip);
  let opf: OpfMetadata | undefined;
  // Manifests are long, and only the cover is wanted from them.
  const elements = parseXml(decodeXml(zip.read(path, MAX_METADATA_BYTES)), (element) => {
    if (element.name === 'metadata') opf ??= new OpfMetadata([element]);
    return opf !== undefined && isDeclaredCover(element, opf.meta('cover'));
  });
  opf ??= new OpfMetadata(elements);
  const entry = findEpubCover(zip, path, elements, opf.meta('cover'));
  return { ...opf.read(), cover: entry ? { kind: 'zip-entry', file: name, entry } : null };
}
