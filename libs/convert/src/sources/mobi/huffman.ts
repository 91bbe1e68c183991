import { FileFault } from '@anaquel/formats';

/** A phrase may be made of packed phrases. Real dictionaries nest a few deep. */
const MAX_NESTING = 32;
/** A text record holds 4 kB. */
const MAX_UNPACKED_BYTES = 65_536;

interface Phrase {
  bytes: Buffer;
  isPacked: boolean;
}

function readPhrases(records: Buffer[]): Phrase[] {
  const phrases: Phrase[] = [];
  for (const record of records) {
    const start = record.readUInt32BE(4);
    const count = Math.min(2 ** record.readUInt32BE(12), record.readUInt32BE(8) - phrases.length);
    for (let index = 0; index < count; index++) {
      const at = start + record.readUInt16BE(start + index * 2);
      const size = record.readUInt16BE(at);
      phrases.push({ bytes: record.subarray(at + 2, at + 2 + (size & 0x7fff)), isPacked: size < 0x8000 });
    }
  }
  return phrases;
}

/** Mobipocket's HUFF/CDIC compression: canonical Huffman codes that stand for phrases of a dictionary. */
export class HuffmanText {
  private readonly phrases: Phrase[];
  private readonly byFirstByte: number;
  private readonly byLength: number;

  constructor(
    private readonly table: Buffer,
    dictionary: Buffer[],
  ) {
    this.byFirstByte = table.readUInt32BE(8);
    this.byLength = table.readUInt32BE(12);
    this.phrases = readPhrases(dictionary);
  }

  unpack(packed: Buffer, nesting = 0): Buffer {
    const padded = Buffer.concat([packed, Buffer.alloc(5)]);
    const parts: Buffer[] = [];
    let size = 0;
    for (let bit = 0; ;) {
      const next32 = Math.floor(padded.readUIntBE(bit >> 3, 5) / 2 ** (8 - (bit & 7))) >>> 0;
      const [length, index] = this.codeAt(next32);
      if ((bit += length) > packed.length * 8) return Buffer.concat(parts);
      const phrase = this.phrases[index];
      if (!phrase || length === 0 || nesting > MAX_NESTING || size > MAX_UNPACKED_BYTES) {
        throw new FileFault('damaged', "The book's compressed text is corrupt.");
      }
      if (phrase.isPacked)
        Object.assign(phrase, { bytes: this.unpack(phrase.bytes, nesting + 1), isPacked: false });
      parts.push(phrase.bytes);
      size += phrase.bytes.length;
    }
  }

  /** The length of the code that these bits start with, and the number of its phrase. */
  private codeAt(bits: number): [length: number, phrase: number] {
    const entry = this.table.readUInt32BE(this.byFirstByte + (bits >>> 24) * 4);
    let length = entry & 0x1f;
    if (entry & 0x80) return [length, (entry >>> 8) - (bits >>> (32 - length))];
    const range = (end: 0 | 4): number => this.table.readUInt32BE(this.byLength + (length - 1) * 8 + end);
    while (length < 32 && bits >>> (32 - length) < range(0)) length++;
    return [length, range(4) - (bits >>> (32 - length))];
  }
}
