import type { CoverSource } from '@anaquel/catalog';
import { FileFault, type OpenFile, tooLarge } from '@anaquel/formats';
import { decodeBuffer } from 'encoding-sniffer';
import { decodeHTMLStrict } from 'entities/decode';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { splitAuthors } from './lists';
import { readPalmDoc, TEXT_RECORD_BYTES } from './palmdoc';

/** Offsets in the Palm database's header, and in the MOBI header, which is its first record. */
const PALM = { type: 60, recordCount: 76, records: 78 };
const MOBI = {
  magic: 16,
  length: 20,
  codePage: 28,
  name: 84,
  nameLength: 88,
  locale: 92,
  firstImage: 108,
  flags: 128,
};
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
const HAS_EXTH = 0x40;
const UTF_8 = 65001;
/** By the low byte of a Windows locale id, for files older than the EXTH language. */
const LANGUAGES =
  '- ar bg ca zh cs da de el en es fi fr he hu is it ja ko nl no pl pt rm ro ru hr sk sq sv th tr ur id uk be sl et lv lt tg fa vi hy az eu';

/** Where each record starts, and then where the file ends. */
function recordOffsets(file: OpenFile, count: number): number[] {
  const table = file.read(PALM.records, count * 8);
  const offsets = Array.from({ length: table.length >> 3 }, (_, index) => table.readUInt32BE(index * 8));
  if (offsets.length < count || (offsets.at(-1) ?? Infinity) > file.size) {
    throw new FileFault('damaged', 'The MOBI file is truncated.');
  }
  return [...offsets, file.size];
}

function exthRecords(header: Buffer): Map<number, Buffer[]> {
  const records = new Map<number, Buffer[]>();
  const start = MOBI.magic + header.readUInt32BE(MOBI.length);
  if (start + 12 > header.length || !(header.readUInt32BE(MOBI.flags) & HAS_EXTH)) return records;
  let at = start + 12;
  for (let left = header.readUInt32BE(start + 8); left > 0 && at + 8 <= header.length; left--) {
    const [type, length] = [header.readUInt32BE(at), header.readUInt32BE(at + 4)];
    if (length < 8) break;
    const values = records.get(type) ?? [];
    values.push(header.subarray(at + 8, at + length));
    records.set(type, values);
    at += length;
  }
  return records;
}

function coverOf(
  name: string,
  offsets: number[],
  firstImage: number,
  pointers: (Buffer | undefined)[],
): CoverSource | null {
  for (const pointer of pointers) {
    const index = pointer?.length === 4 ? firstImage + pointer.readUInt32BE() : -1;
    const [start, end] = [offsets[index], offsets[index + 1]];
    if (start && end && end > start) return { kind: 'byte-range', file: name, start, length: end - start };
  }
  return null;
}

/** MOBI, AZW and AZW3. DRM encrypts the text, not these headers. */
export function readMobi(file: OpenFile, name: string): FileReading {
  const palm = file.read(0, PALM.records);
  if (palm.length < PALM.records || !/^(?:BOOKMOBI|TEXtREAd)/.test(palm.toString('latin1', PALM.type))) {
    // Amazon also gives these extensions to its Topaz and KFX books.
    if (/^(?:TPZ|CONT|.DRMION)/.test(palm.toString('latin1'))) return {};
    throw new FileFault('damaged', 'The file is truncated, or is not a MOBI book.');
  }
  const offsets = recordOffsets(file, palm.readUInt16BE(PALM.recordCount));
  const [start = 0, end = 0] = offsets;
  if (end - start > MAX_METADATA_BYTES) throw tooLarge('The MOBI header', MAX_METADATA_BYTES);
  const header = file.read(start, end - start);
  if (header.length < MOBI.flags + 4 || header.toString('latin1', MOBI.magic, MOBI.length) !== 'MOBI') {
    return readPalmDoc(header, file.read(end, TEXT_RECORD_BYTES));
  }

  const userEncoding = header.readUInt32BE(MOBI.codePage) === UTF_8 ? 'utf-8' : 'windows-1252';
  const decode = (bytes: Buffer): string => decodeHTMLStrict(decodeBuffer(bytes, { userEncoding }));
  const exth = exthRecords(header);
  const texts = (type: number): string[] => exth.get(type)?.map(decode) ?? [];
  const nameStart = header.readUInt32BE(MOBI.name);
  const pointers = [exth.get(EXTH.cover)?.[0], exth.get(EXTH.thumbnail)?.[0]];
  return {
    title:
      texts(EXTH.title)[0] ||
      decode(header.subarray(nameStart, nameStart + header.readUInt32BE(MOBI.nameLength))),
    authors: texts(EXTH.author).flatMap(splitAuthors),
    tags: texts(EXTH.subject).flatMap((subjects) => subjects.split(';')),
    publisher: texts(EXTH.publisher)[0],
    language: texts(EXTH.language)[0] ?? LANGUAGES.split(' ')[header.readUInt8(MOBI.locale + 3)],
    date: texts(EXTH.date)[0],
    description: texts(EXTH.description)[0],
    identifiers: [
      ['isbn', texts(EXTH.isbn)[0] ?? ''],
      // Calibre puts its own UUID where the ASIN goes.
      ['amazon', texts(EXTH.asin).find((asin) => /^\w{10}$/.test(asin)) ?? ''],
    ],
    cover: coverOf(name, offsets, header.readUInt32BE(MOBI.firstImage), pointers),
  };
}
