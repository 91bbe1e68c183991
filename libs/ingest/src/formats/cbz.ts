import {
  decodeXml,
  named,
  type OpenFile,
  parseXml,
  textOf,
  type XmlElement,
  ZipArchive,
} from '@anaquel/formats';
import { z } from 'zod';
import type { RawMetadata } from '../metadata';
import { type FileReading, IMAGE_NAME } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { splitTags } from './lists';

/** ComicInfo and CoMet, which share most of their element names. */
function fromXml(elements: XmlElement[]): RawMetadata {
  const text = (...names: string[]): string | undefined =>
    names.map((name) => textOf(elements, name)).find(Boolean);
  // Both formats list people with commas between them.
  const list = (name: string): string[] =>
    named(elements, name).flatMap((element) => splitTags(element.text));
  return {
    title: text('title'),
    authors: list('writer'),
    series: text('series'),
    seriesIndex: text('number', 'issue'),
    tags: [...list('genre'), ...list('tags')],
    publisher: text('publisher'),
    language: text('languageiso', 'language'),
    date: text('year', 'date'),
    description: text('summary', 'description'),
    identifiers: [['isbn', text('gtin') ?? '']],
  };
}

/** ComicBookInfo: JSON in the archive's comment. */
function fromComment(comment: string): RawMetadata | undefined {
  if (!comment.includes('"ComicBookInfo/1.0"')) return undefined;
  const text = z.union([z.string(), z.number()]).transform(String).optional().catch(undefined);
  const credits = z.array(z.object({ person: text, role: text })).catch([]);
  const fields = { title: text, series: text, issue: text, publisher: text, language: text, genre: text };
  const schema = z.object({
    'ComicBookInfo/1.0': z.object({ ...fields, publicationYear: text, comments: text, credits }),
  });
  const info = schema.parse(JSON.parse(comment))['ComicBookInfo/1.0'];
  return {
    title: info.title,
    authors: info.credits
      .filter(({ role }) => /writer|creator/i.test(role ?? ''))
      .map(({ person }) => person ?? ''),
    series: info.series,
    seriesIndex: info.issue,
    tags: splitTags(info.genre ?? ''),
    publisher: info.publisher,
    language: info.language,
    date: info.publicationYear,
    description: info.comments,
  };
}

let pageOrder: Intl.Collator | undefined;

export function readCbz(file: OpenFile, name: string): FileReading {
  // Many comics named .cbz are RAR archives, which comic readers open all the same.
  if (file.read(0, 4).toString('latin1') === 'Rar!') return {};
  const zip = new ZipArchive(file);
  const [xml] = [...zip.names(/(?:^|\/)comicinfo\.xml$/i), ...zip.names(/(?:^|\/)comet\.xml$/i)];
  const elements = xml ? parseXml(decodeXml(zip.read(xml, MAX_METADATA_BYTES))) : [];
  const inXml = fromXml(elements);
  const fields = inXml.title || inXml.series ? inXml : (fromComment(zip.comment) ?? inXml);
  pageOrder ??= new Intl.Collator('en', { numeric: true });
  const pages = zip.names(IMAGE_NAME).sort(pageOrder.compare);
  const front = named(elements, 'page').find(({ attributes }) => attributes['type'] === 'FrontCover');
  const entry = pages[Number(front?.attributes['image'])] ?? pages[0];
  const issue = fields.seriesIndex && fields.series && `${fields.series} #${fields.seriesIndex}`;
  return {
    ...fields,
    title: fields.title || issue || null,
    cover: entry ? { kind: 'zip-entry', file: name, entry } : null,
  };
}
