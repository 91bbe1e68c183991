import { inflateSync } from 'node:zlib';
import { FileFault, MobiHeader, type PalmDatabase, tooLarge, unpackPalmDoc } from '@anaquel/formats';
import { MAX_TEXT_BYTES } from '../../limits';
import { type ContentsEntry, recognize, type Resource } from '../../publication';
import { HuffmanText } from './huffman';
import { type IndexEntry, type MobiIndex, readIndex } from './mobi-index';

const PALMDOC = { compression: 0, textRecords: 8, encryption: 12 };
const COMPRESSION = { palmDoc: 2, huffman: 17480 };
const EXTH = { kf8Header: 121, cover: 201 };
const CONTENTS = { title: 3, depth: 4 };
const FONT = {
  size: 4,
  flags: 8,
  data: 12,
  keyLength: 16,
  key: 20,
  isPacked: 1,
  isMasked: 2,
  maskedBytes: 1040,
};

/** A text record ends in extras for the device: one for each bit, of which the lowest repeats a split character. */
function withoutTrailers(record: Buffer, flags: number): Buffer {
  let end = record.length;
  for (let bits = (flags & 0xffff) >> 1; bits > 0; bits >>= 1) {
    if (!(bits & 1)) continue;
    let size = 0;
    for (const byte of record.subarray(Math.max(0, end - 4), end))
      size = (byte & 0x80 ? 0 : size << 7) | (byte & 0x7f);
    end = Math.max(0, end - size);
  }
  if (flags & 1) end -= ((record[end - 1] ?? 0) & 3) + 1;
  return record.subarray(0, Math.max(0, end));
}

function unpackFont(record: Buffer): Buffer {
  const flags = record.readUInt32BE(FONT.flags);
  const font = Buffer.from(record.subarray(record.readUInt32BE(FONT.data)));
  if (flags & FONT.isMasked) {
    const key = record
      .subarray(record.readUInt32BE(FONT.key))
      .subarray(0, record.readUInt32BE(FONT.keyLength));
    font.subarray(0, FONT.maskedBytes).forEach((byte, at) => (font[at] = byte ^ (key[at % key.length] ?? 0)));
  }
  return flags & FONT.isPacked ? inflateSync(font, { maxOutputLength: MAX_TEXT_BYTES }) : font;
}

/** The text, indexes and pictures of a MOBI file. Of one that holds the book twice, those of the richer KF8 copy. */
export class MobiBook {
  readonly header: MobiHeader;
  /** Those that the text has asked for. */
  readonly resources = new Map<string, Resource>();
  private readonly firstHeader: MobiHeader;
  /** Record numbers in a header count from the header. */
  private readonly base: number;
  private readonly resourceNames = new Map<number, string | undefined>();

  constructor(private readonly database: PalmDatabase) {
    this.firstHeader = new MobiHeader(database.record(0));
    const kf8 = this.firstHeader.exthNumber(EXTH.kf8Header) ?? 0;
    this.base = database.record(kf8 - 1).toString('latin1', 0, 8) === 'BOUNDARY' ? kf8 : 0;
    this.header = new MobiHeader(this.record(0));
    // Without a MOBI header, these bytes may be a reading position.
    const encryption = this.header.bytes.readUInt16BE(PALMDOC.encryption);
    if (encryption === 1 || encryption === 2)
      throw new FileFault('encrypted', 'The book is protected by DRM.');
  }

  record(index: number): Buffer {
    return this.database.record(this.base + index);
  }

  text(): Buffer {
    const unpack = this.unpacker();
    const trailers = this.header.field('trailers') ?? 0;
    const parts: Buffer[] = [];
    let size = 0;
    for (let index = 1; index <= this.header.bytes.readUInt16BE(PALMDOC.textRecords); index++) {
      const part = unpack(withoutTrailers(this.record(index), trailers));
      if ((size += part.length) > MAX_TEXT_BYTES) throw tooLarge("The book's text", MAX_TEXT_BYTES);
      parts.push(part);
    }
    return Buffer.concat(parts);
  }

  index(name: 'contents' | 'fragments' | 'skeletons'): MobiIndex | undefined {
    const first = this.header.field(name);
    return first ? readIndex((index) => this.record(first + index)) : undefined;
  }

  /** In reading order. The index lists all entries of one depth before the next. */
  contents(positionOf: (entry: IndexEntry) => number): (Omit<ContentsEntry, 'id'> & { position: number })[] {
    const index = this.index('contents');
    const entries = index?.entries.map((entry) => ({
      title: this.header.decode(index.stringAt(entry.values.get(CONTENTS.title)?.[0] ?? 0)),
      depth: entry.values.get(CONTENTS.depth)?.[0] ?? 0,
      position: positionOf(entry),
    }));
    return entries?.sort((a, b) => a.position - b.position) ?? [];
  }

  /** The file name of a picture or a font, by its number from 1. */
  resource(number: number): string | undefined {
    if (!this.resourceNames.has(number)) {
      const record = this.database.record(this.firstResource() + number - 1);
      const found = recognize(record.toString('latin1', 0, 4) === 'FONT' ? unpackFont(record) : record);
      const name = found && `resource${number}.${found.extension}`;
      if (name) this.resources.set(name, found);
      this.resourceNames.set(number, name);
    }
    return this.resourceNames.get(number);
  }

  cover(): Resource | undefined {
    return this.resources.get(this.resource((this.firstHeader.exthNumber(EXTH.cover) ?? NaN) + 1) ?? '');
  }

  private firstResource(): number {
    return (
      this.firstHeader.field('firstResource') ?? this.firstHeader.bytes.readUInt16BE(PALMDOC.textRecords) + 1
    );
  }

  private unpacker(): (packed: Buffer) => Buffer {
    const compression = this.header.bytes.readUInt16BE(PALMDOC.compression);
    if (compression === COMPRESSION.palmDoc) return unpackPalmDoc;
    if (compression !== COMPRESSION.huffman) return (packed) => packed;
    const first = this.header.field('huffmanTable') ?? 0;
    const length = Math.min(this.header.field('huffmanRecords') ?? 0, 1024) - 1;
    const dictionary = Array.from({ length }, (_, index) => this.record(first + 1 + index));
    const huffman = new HuffmanText(this.record(first), dictionary);
    return (packed) => huffman.unpack(packed);
  }
}
