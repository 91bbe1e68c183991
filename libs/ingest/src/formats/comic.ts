import {
  comicPages,
  decodeXml,
  named,
  openArchive,
  type OpenFile,
  parseXml,
  textOf,
  type XmlElement,
} from '@anaquel/formats';
import { z } from 'zod';
import type { RawMetadata } from '../metadata';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { splitTags } from './lists';

/** A manga's volume is its number. American comics put the year in which their run began there, and -1 is none. */
function volumeNumber(volume: string | undefined): string | undefined {
  return /^\d{1,3}(?:[.,]\d+)?$/.exec(volume ?? '')?.[0];
}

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
    seriesIndex: text('number', 'issue') ?? volumeNumber(text('volume')),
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
    'ComicBookInfo/1.0': z.object({
      ...fields,
      volume: text,
      publicationYear: text,
      comments: text,
      credits,
    }),
  });
  const info = schema.parse(JSON.parse(comment))['ComicBookInfo/1.0'];
  return {
    title: info.title,
    authors: info.credits
      .filter(({ role }) => /writer|creator/i.test(role ?? ''))
      .map(({ person }) => person ?? ''),
    series: info.series,
    seriesIndex: info.issue ?? volumeNumber(info.volume),
    tags: splitTags(info.genre ?? ''),
    publisher: info.publisher,
    language: info.language,
    date: info.publicationYear,
    description: info.comments,
  };
}

export async function readComic(file: OpenFile, name: string): Promise<FileReading> {
  const archive = await openArchive(file);
  const [xml] = [...archive.names(/(?:^|\/)comicinfo\.xml$/i), ...archive.names(/(?:^|\/)comet\.xml$/i)];
  const elements = xml ? parseXml(decodeXml(archive.read(xml, MAX_METADATA_BYTES))) : [];
  const inXml = fromXml(elements);
  const fields = inXml.title || inXml.series ? inXml : (fromComment(archive.comment) ?? inXml);
  const pages = comicPages(archive);
  const front = named(elements, 'page').find(({ attributes }) => attributes['type'] === 'FrontCover');
  const entry = pages[Number(front?.attributes['image'])] ?? pages[0];
  const issue = fields.seriesIndex && fields.series && `${fields.series} #${fields.seriesIndex}`;
  return {
    ...fields,
    title: fields.title || issue || null,
    cover: entry ? { kind: 'zip-entry', file: name, entry } : null,
  };
}
