import { FileFault } from '@anaquel/formats';

export interface IndexEntry {
  label: string;
  /** Numbers, by tag. What a tag means depends on the index. */
  values: Map<number, number[]>;
}

export interface MobiIndex {
  entries: IndexEntry[];
  /** The string that an entry points to. */
  stringAt(offset: number): Buffer;
}

/** Offsets in an INDX record. */
const INDX = { length: 4, table: 20, count: 24 };
const MAX_ENTRIES = 200_000;

/** Reads numbers of seven bits a byte, whose last byte has the high bit set. */
class NumberReader {
  constructor(
    private readonly bytes: Buffer,
    public at: number,
  ) {}

  next(): number {
    for (let value = 0; ;) {
      const byte = this.bytes.readUInt8(this.at++);
      value = value * 128 + (byte & 0x7f);
      if (byte & 0x80) return value;
    }
  }
}

/** `tags` has four bytes for each: its number, values in a group, its mask, and whether it ends a control byte. */
function readEntry(record: Buffer, start: number, tags: Buffer, controlBytes: number): IndexEntry {
  let control = start + 1 + record.readUInt8(start);
  const label = record.toString('latin1', start + 1, control);
  const numbers = new NumberReader(record, control + controlBytes);
  const present: { tag: number; count: number; bytes: number }[] = [];
  for (let at = 0; at + 4 <= tags.length; at += 4) {
    const [tag = 0, groupSize = 0, mask = 0, endsByte] = tags.subarray(at, at + 4);
    const lowestBit = mask & -mask;
    const bits = endsByte ? 0 : record.readUInt8(control) & mask;
    if (endsByte) control++;
    // A full mask of several bits means that a size in bytes follows, in place of a count.
    else if (bits && bits === mask && mask !== lowestBit)
      present.push({ tag, count: 0, bytes: numbers.next() });
    else if (bits) present.push({ tag, count: (bits / lowestBit) * groupSize, bytes: 0 });
  }
  const values = new Map<number, number[]>();
  for (const { tag, count, bytes } of present) {
    const list: number[] = [];
    for (const end = numbers.at + bytes; list.length < count || numbers.at < end;) list.push(numbers.next());
    values.set(tag, list);
  }
  return { label, values };
}

/** An index is a record that describes its tags, then records of entries, then records of strings. */
export function readIndex(recordAt: (index: number) => Buffer): MobiIndex {
  const header = recordAt(0);
  if (header.toString('latin1', 0, 4) !== 'INDX')
    throw new FileFault('damaged', "The book's index is missing.");
  const tagTable = header.subarray(header.readUInt32BE(INDX.length));
  const tags = tagTable.subarray(12, tagTable.readUInt32BE(4));
  const records = header.readUInt32BE(INDX.count);
  const entries: IndexEntry[] = [];
  for (let number = 1; number <= records; number++) {
    const record = recordAt(number);
    const table = record.readUInt32BE(INDX.table) + 4;
    for (let index = 0; index < record.readUInt32BE(INDX.count) && entries.length < MAX_ENTRIES; index++) {
      entries.push(readEntry(record, record.readUInt16BE(table + index * 2), tags, tagTable.readUInt32BE(8)));
    }
  }
  const strings: Buffer[] = [];
  return {
    entries,
    stringAt(offset) {
      const record = (strings[offset >>> 16] ??= recordAt(1 + records + (offset >>> 16)));
      const numbers = new NumberReader(record, offset & 0xffff);
      const length = numbers.next();
      return record.subarray(numbers.at, numbers.at + length);
    },
  };
}
