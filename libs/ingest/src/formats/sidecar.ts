import { decodeXml, FileFault, type OpenFile, parseXml } from '@anaquel/formats';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { OpfMetadata } from './opf-metadata';

interface SidecarReading extends FileReading {
  uuid: string | null;
  addedAt: number | null;
}

export function uuidIn(text = ''): string | null {
  return /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.exec(text)?.[0].toLowerCase() ?? null;
}

/** An OPF that lies beside a book's files, such as Calibre's `metadata.opf`. */
export function readSidecar(file: OpenFile): SidecarReading {
  const source = decodeXml(file.readAll(MAX_METADATA_BYTES));
  const opf = new OpfMetadata(parseXml(source, ({ name }) => name === 'metadata'));
  const fields = opf.read();
  if (!fields.title && !fields.tags?.length && !fields.authors?.length) {
    throw new FileFault('bad-metadata', 'The OPF document names no title, author or tag.');
  }
  const uuid = fields.identifiers?.find(
    ([scheme, value]) => scheme.toLowerCase() === 'uuid' || /^\s*uuid:/.test(value),
  );
  return Object.assign(fields, {
    uuid: uuidIn(uuid?.[1]),
    addedAt: Date.parse(opf.meta('calibre:timestamp') ?? '') || null,
  });
}
