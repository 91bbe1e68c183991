import { decodeBuffer } from 'encoding-sniffer';
import { FileFault, MEGABYTE, tooLarge } from './file-fault';
import type { OpenFile } from './open-file';

const MAX_RECORD_BYTES = 32 * MEGABYTE;
/** Offsets in the Palm database's header. */
const PALM = { type: 60, recordCount: 76, records: 78 };
/** Offsets of the 32-bit fields in a MOBI header. */
const FIELDS = {
  codePage: 28,
  version: 36,
  name: 84,
  nameLength: 88,
  locale: 92,
  firstResource: 108,
  huffmanTable: 112,
  huffmanRecords: 116,
  flags: 128,
  flows: 192,
  trailers: 240,
  contents: 244,
  fragments: 248,
  skeletons: 252,
};
const MAGIC = 16;
const UNSET = 0xffff_ffff;
const HAS_EXTH = 0x40;
const UTF_8 = 65001;

/** The numbered records of a MOBI, AZW or AZW3 file. */
export class PalmDatabase {
  /** Where each record starts, and then where the file ends. */
  private readonly offsets: number[];

  constructor(private readonly file: OpenFile) {
    const header = file.read(0, PALM.records);
    if (
      header.length < PALM.records ||
      !/^(?:BOOKMOBI|TEXtREAd)/.test(header.toString('latin1', PALM.type))
    ) {
      throw new FileFault('damaged', 'The file is truncated, or is not a MOBI book.');
    }
    const count = header.readUInt16BE(PALM.recordCount);
    const table = file.read(PALM.records, count * 8);
    const starts = Array.from({ length: table.length >> 3 }, (_, index) => table.readUInt32BE(index * 8));
    if (starts.length < count || (starts.at(-1) ?? Infinity) > file.size) {
      throw new FileFault('damaged', 'The MOBI file is truncated.');
    }
    this.offsets = [...starts, file.size];
  }

  /** Amazon also gives the MOBI extensions to its Topaz and KFX books. */
  static isOtherKindleFormat(file: OpenFile): boolean {
    return /^(?:TPZ|CONT|.DRMION)/.test(file.read(0, 8).toString('latin1'));
  }

  range(index: number): { start: number; length: number } | null {
    const [start, end] = [this.offsets[index], this.offsets[index + 1]];
    return start && end && end > start ? { start, length: end - start } : null;
  }

  /** Empty where there is no such record. */
  record(index: number): Buffer {
    const { start = 0, length = 0 } = this.range(index) ?? {};
    if (length > MAX_RECORD_BYTES) throw tooLarge('A record of the MOBI file', MAX_RECORD_BYTES);
    return this.file.read(start, length);
  }
}

/** The record that describes a book's text. The oldest books have only its first 16 bytes. */
export class MobiHeader {
  readonly isMobi: boolean;
  readonly encoding: string;
  private readonly end: number;
  private readonly exthRecords = new Map<number, Buffer[]>();

  constructor(readonly bytes: Buffer) {
    this.isMobi = bytes.length >= FIELDS.flags + 4 && bytes.toString('latin1', MAGIC, MAGIC + 4) === 'MOBI';
    this.end = this.isMobi ? Math.min(MAGIC + bytes.readUInt32BE(MAGIC + 4), bytes.length) : 0;
    this.encoding = this.field('codePage') === UTF_8 ? 'utf-8' : 'windows-1252';
    if ((this.field('flags') ?? 0) & HAS_EXTH && this.end + 12 <= bytes.length) this.readExth();
  }

  field(name: keyof typeof FIELDS): number | undefined {
    const value = FIELDS[name] + 4 <= this.end ? this.bytes.readUInt32BE(FIELDS[name]) : UNSET;
    return value === UNSET ? undefined : value;
  }

  decode(bytes: Buffer): string {
    return decodeBuffer(bytes, { userEncoding: this.encoding });
  }

  exthTexts(type: number): string[] {
    return this.exthRecords.get(type)?.map((bytes) => this.decode(bytes)) ?? [];
  }

  exthNumber(type: number): number | undefined {
    const [bytes] = this.exthRecords.get(type) ?? [];
    return bytes?.length === 4 && bytes.readUInt32BE() !== UNSET ? bytes.readUInt32BE() : undefined;
  }

  private readExth(): void {
    const { bytes, end } = this;
    let at = end + 12;
    for (let left = bytes.readUInt32BE(end + 8); left > 0 && at + 8 <= bytes.length; left--) {
      const [type, length] = [bytes.readUInt32BE(at), bytes.readUInt32BE(at + 4)];
      if (length < 8) break;
      const values = this.exthRecords.get(type) ?? [];
      values.push(bytes.subarray(at + 8, at + length));
      this.exthRecords.set(type, values);
      at += length;
    }
  }
}

/** PalmDOC's LZ77: a byte is a run of literals, itself, half of a back reference, or a space and a letter. */
export function unpackPalmDoc(packed: Buffer): Buffer {
  // Two bytes stand for ten at most.
  const text = Buffer.alloc(packed.length * 5 + 10);
  let length = 0;
  for (let at = 0; at < packed.length;) {
    const byte = packed[at++] ?? 0;
    if (byte >= 1 && byte <= 8) {
      for (let left = byte; left > 0 && at < packed.length; left--) text[length++] = packed[at++] ?? 0;
    } else if (byte < 0x80) text[length++] = byte;
    else if (byte >= 0xc0) {
      text[length++] = 0x20;
      text[length++] = byte ^ 0x80;
    } else {
      const pair = ((byte << 8) | (packed[at++] ?? 0)) & 0x3fff;
      for (let left = (pair & 7) + 3; left > 0; left--, length++)
        text[length] = text[length - (pair >> 3)] ?? 0;
    }
  }
  return text.subarray(0, length);
}
