import {
  decodeXml,
  FileFault,
  firstNamed,
  named,
  type OpenFile,
  parseXml,
  textOf,
  tooLarge,
  type XmlElement,
  ZipArchive,
} from '@anaquel/formats';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';

const FIRST_READ_BYTES = 16_384;
const END_BYTES = 4096;

function personName({ children }: XmlElement): string {
  const parts = ['first-name', 'middle-name', 'last-name'].map((part) => textOf(children, part));
  return parts.filter(Boolean).join(' ') || (textOf(children, 'nickname') ?? '');
}

/** The description comes first, so the text and pictures after it are never read. */
function findDescription(readStart: (length: number) => Buffer): XmlElement | undefined {
  let lastLength = 0;
  for (let length = FIRST_READ_BYTES; length <= MAX_METADATA_BYTES; length *= 8) {
    const bytes = readStart(length);
    if (bytes.length === lastLength) return undefined;
    lastLength = bytes.length;
    const source = decodeXml(bytes);
    if (!/<(?:\w+:)?FictionBook\b/i.test(source))
      throw new FileFault('damaged', 'The file is not a FictionBook.');
    const elements = parseXml(source, ({ name }) => name === 'description' || name === 'section');
    const last = elements.at(-1);
    if (last?.name === 'description') return last;
    if (last?.name === 'section') return undefined;
  }
  throw tooLarge('The description', MAX_METADATA_BYTES);
}

function describe(description: XmlElement | undefined, name: string): FileReading {
  const work = firstNamed(description?.children, 'title-info')?.children;
  const edition = firstNamed(description?.children, 'publish-info')?.children;
  const series = [...named(work, 'sequence'), ...named(edition, 'sequence')].find(
    ({ attributes }) => attributes['name'],
  );
  const annotation = firstNamed(work, 'annotation');
  const id = firstNamed(firstNamed(work, 'coverpage')?.children, 'image')?.attributes['href']?.replace(
    /^#/,
    '',
  );
  return {
    title: textOf(work, 'book-title') ?? textOf(edition, 'book-name'),
    authors: named(work, 'author').map(personName),
    series: series?.attributes['name'],
    seriesIndex: series?.attributes['number'],
    tags: named(work, 'genre').map(({ text }) => text.replaceAll('_', ' ')),
    publisher: textOf(edition, 'publisher'),
    language: textOf(work, 'lang'),
    date: firstNamed(work, 'date')?.attributes['value'] || (textOf(work, 'date') ?? textOf(edition, 'year')),
    description: annotation?.markup || annotation?.text,
    identifiers: textOf(edition, 'isbn')
      ?.split(/[,;]/)
      .map((isbn) => ['isbn', isbn]),
    cover: id ? { kind: 'fb2-binary', file: name, id } : null,
  };
}

/** Plain or zipped, whatever the extension says. */
export function readFb2(file: OpenFile, name: string): FileReading {
  if (ZipArchive.begins(file)) {
    const zip = new ZipArchive(file);
    const [entry] = zip.names(/\.fb2$/i);
    if (!entry) throw new FileFault('bad-metadata', 'The archive holds no .fb2 file.');
    return describe(
      findDescription((length) => zip.read(entry, MAX_METADATA_BYTES, length)),
      name,
    );
  }
  const description = findDescription((length) => file.read(0, length));
  // The start is there to name the encoding of the end.
  const ends = decodeXml(Buffer.concat([file.read(0, END_BYTES), file.readEnd(END_BYTES)]));
  if (!/<\/(?:\w+:)?FictionBook\s*>/i.test(ends)) {
    throw new FileFault('damaged', 'The FictionBook is truncated.');
  }
  return describe(description, name);
}
