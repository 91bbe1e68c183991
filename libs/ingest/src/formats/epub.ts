import {
  decodeXml,
  type EpubEntries,
  type OpenFile,
  packagePathOf,
  parseXml,
  ZipArchive,
} from '@anaquel/formats';
import { findEpubCover, isDeclaredCover } from './epub-cover';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { OpfMetadata } from './opf-metadata';

export function readEpub(file: OpenFile, name: string): FileReading {
  return readEpubEntries(new ZipArchive(file), name);
}

export function readEpubEntries(zip: EpubEntries, name: string): FileReading {
  const path = packagePathOf(zip);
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
