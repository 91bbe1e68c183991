import type { CoverSource } from '@anaquel/catalog';
import { MobiHeader, type OpenFile, PalmDatabase, parseXml, unpackPalmDoc } from '@anaquel/formats';
import { decodeHTMLStrict } from 'entities/decode';
import type { FileReading } from './format-reader';
import { splitAuthors } from './lists';
import { OpfMetadata } from './opf-metadata';

const EXTH = {
  author: 100,
  publisher: 101,
  description: 103,
  isbn: 104,
  subject: 105,
  date: 106,
  asin: 113,
  cover: 201,
  thumbnail: 202,
  title: 503,
  language: 524,
};
const COMPRESSED = 2;
/** By the low byte of a Windows locale id, for files older than the EXTH language. */
const LANGUAGES =
  '- ar bg ca zh cs da de el en es fi fr he hu is it ja ko nl no pl pt rm ro ru hr sk sq sv th tr ur id uk be sl et lv lt tg fa vi hy az eu';

function coverOf(name: string, database: PalmDatabase, header: MobiHeader): CoverSource | null {
  for (const type of [EXTH.cover, EXTH.thumbnail]) {
    const range = database.range((header.field('firstResource') ?? NaN) + (header.exthNumber(type) ?? NaN));
    if (range) return { kind: 'byte-range', file: name, ...range };
  }
  return null;
}

/** The oldest Mobipocket books have no MOBI header; their text starts with Dublin Core fields. */
function readPalmDoc(header: MobiHeader, firstText: Buffer): FileReading {
  const text = header.decode(header.bytes[1] === COMPRESSED ? unpackPalmDoc(firstText) : firstText);
  const [metadata] = /<metadata\b[^]*<\/metadata>/i.exec(text) ?? [];
  return metadata ? new OpfMetadata(parseXml(metadata)).read() : {};
}

/** MOBI, AZW and AZW3. DRM encrypts the text, not these headers. */
export function readMobi(file: OpenFile, name: string): FileReading {
  if (PalmDatabase.isOtherKindleFormat(file)) return {};
  const database = new PalmDatabase(file);
  const header = new MobiHeader(database.record(0));
  if (!header.isMobi) return readPalmDoc(header, database.record(1).subarray(0, 4096));

  const texts = (type: number): string[] => header.exthTexts(type).map((text) => decodeHTMLStrict(text));
  const nameStart = header.field('name') ?? 0;
  const fullName = header.bytes.subarray(nameStart, nameStart + (header.field('nameLength') ?? 0));
  return {
    title: texts(EXTH.title)[0] || decodeHTMLStrict(header.decode(fullName)),
    authors: texts(EXTH.author).flatMap(splitAuthors),
    tags: texts(EXTH.subject).flatMap((subjects) => subjects.split(';')),
    publisher: texts(EXTH.publisher)[0],
    language: texts(EXTH.language)[0] ?? LANGUAGES.split(' ')[(header.field('locale') ?? 0) & 0xff],
    date: texts(EXTH.date)[0],
    description: texts(EXTH.description)[0],
    identifiers: [
      ['isbn', texts(EXTH.isbn)[0] ?? ''],
      // Calibre puts its own UUID where the ASIN goes.
      ['amazon', texts(EXTH.asin).find((asin) => /^\w{10}$/.test(asin)) ?? ''],
    ],
    cover: coverOf(name, database, header),
  };
}
