import { isUtf8 } from 'node:buffer';
import { constants, inflateRawSync } from 'node:zlib';
import {
  type Entry,
  fromRandomAccessReader,
  getFileNameLowLevel,
  RandomAccessReader,
  type ZipFile,
} from 'yauzl';
import { FileFault, MEGABYTE, tooLarge } from './file-fault';
import { looseName } from './loose-name';
import { OpenFile } from './open-file';

export const MAX_ENTRIES = 50_000;
const MAX_DIRECTORY_BYTES = 16 * MEGABYTE;
const READ_AHEAD = 8192;
const MAX_OPENED_BYTES = 48 * MEGABYTE;
const [STORED, DEFLATED] = [0, 8];

/** Answers at once, which makes yauzl synchronous and several times faster, and serves small reads from the last. */
class BlockingReader extends RandomAccessReader {
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;

  constructor(private readonly file: OpenFile) {
    super();
  }

  bytes(position: number, length: number): Buffer {
    if (position < this.windowStart || position + length > this.windowStart + this.window.length) {
      this.window = this.file.read(position, Math.max(length, READ_AHEAD));
      this.windowStart = position;
    }
    return this.window.subarray(position - this.windowStart, position - this.windowStart + length);
  }

  override read(
    target: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count: number) => void,
  ): void {
    if (length < READ_AHEAD) return done(null, this.bytes(position, length).copy(target, offset));
    const part = target.subarray(offset, offset + length);
    this.window = part.subarray(0, this.file.readInto(part, position));
    this.windowStart = position;
    done(null, this.window.length);
  }
}

function zipFault(error: Error): FileFault {
  return error.message.startsWith('End of central directory')
    ? new FileFault('damaged', 'The file is truncated, or is not a zip archive as its format must be.')
    : new FileFault('bad-metadata', `The zip archive is irregular (${error.message}).`);
}

function outcomeOf<T>(call: (done: (error: Error | null, value: T) => void) => void): T {
  let outcome!: T;
  call((error, value) => {
    if (error) throw zipFault(error);
    outcome = value;
  });
  return outcome;
}

/** Without the resource forks that macOS adds. */
export function matchingEntries(names: Iterable<string>, pattern: RegExp): string[] {
  return [...names].filter((name) => pattern.test(name) && !/(?:^|\/)(?:\._|__MACOSX\/)/.test(name));
}

/** The entry's own spelling of a name, which may differ in letter case or Unicode form. */
export function findEntry(entries: Set<string> | Map<string, unknown>, name: string): string | undefined {
  if (entries.has(name)) return name;
  const wanted = looseName(name);
  return [...entries.keys()].find((other) => looseName(other) === wanted);
}

/** EPUB requires UTF-8 names, and many writers leave out the flag that says so. */
function nameOf({ fileNameRaw, extraFields }: Entry): string {
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : getFileNameLowLevel(0, fileNameRaw, extraFields, true);
  return name.replaceAll('\\', '/');
}

export class ZipArchive {
  private readonly entries = new Map<string, Entry>();
  private readonly reader: BlockingReader;
  private readonly zip: ZipFile;

  constructor(private readonly file: OpenFile) {
    this.reader = new BlockingReader(file);
    const options = { lazyEntries: true, autoClose: false, decodeStrings: false, validateEntrySizes: false };
    this.zip = outcomeOf((done) => fromRandomAccessReader(this.reader, file.size, options, done));
    if (this.zip.entryCount > MAX_ENTRIES) {
      throw new FileFault('too-large', `The archive has more than the limit of ${MAX_ENTRIES} entries.`);
    }
    let directoryBytes = 0;
    this.zip.on('error', (error: Error) => {
      throw zipFault(error);
    });
    this.zip.on('entry', (entry: Entry) => {
      directoryBytes += entry.fileNameLength + entry.extraFieldLength + entry.fileCommentLength;
      if (directoryBytes > MAX_DIRECTORY_BYTES)
        throw tooLarge("The archive's directory", MAX_DIRECTORY_BYTES);
      this.entries.set(nameOf(entry), entry);
    });
    for (let left = this.zip.entryCount; left > 0; left--) this.zip.readEntry();
  }

  static begins(file: OpenFile): boolean {
    return file.read(0, 2).toString('latin1') === 'PK';
  }

  get comment(): string {
    return String(this.zip.comment);
  }

  names(pattern: RegExp): string[] {
    return matchingEntries(this.entries.keys(), pattern);
  }

  find(name: string): string | undefined {
    return findEntry(this.entries, name);
  }

  /** Of the entry unpacked, as the directory states them. */
  sizeAndChecksum(name: string): { size: number; checksum: string } {
    const { uncompressedSize, crc32 } = this.entry(name);
    return { size: uncompressedSize, checksum: crc32.toString(36) };
  }

  /** Why the entry cannot be unpacked, if that shows in the directory. */
  faultOf(name: string): FileFault | undefined {
    const entry = this.entry(name);
    if (entry.isEncrypted()) return new FileFault('encrypted', 'The archive is protected by a password.');
    if (entry.compressionMethod === STORED || entry.compressionMethod === DEFLATED) return undefined;
    return new FileFault('bad-metadata', `${name} is packed in an unusual way.`);
  }

  /** The entry as a file: read in place if it is stored, else unpacked into memory. */
  open(name: string): OpenFile {
    const entry = this.entry(name);
    if (entry.compressionMethod === STORED) {
      const start = this.dataStart(name);
      return new OpenFile({
        size: entry.compressedSize,
        readInto: (bytes, at) => this.file.readInto(bytes, start + at),
      });
    }
    if (entry.uncompressedSize > MAX_OPENED_BYTES) throw tooLarge(name, MAX_OPENED_BYTES);
    const unpacked = this.read(name, MAX_OPENED_BYTES);
    return new OpenFile({ size: unpacked.length, readInto: (bytes, at) => unpacked.copy(bytes, 0, at) });
  }

  /** Where the entry's packed bytes are, for those who stream them. */
  locate(name: string): { start: number; packedSize: number; size: number; crc: number; deflated: boolean } {
    const {
      compressedSize: packedSize,
      uncompressedSize: size,
      crc32: crc,
      compressionMethod,
    } = this.entry(name);
    return { start: this.dataStart(name), packedSize, size, crc, deflated: compressionMethod === DEFLATED };
  }

  /** With `packedLength`, unpacks only that much of the entry's start. */
  read(name: string, limit: number, packedLength = Infinity): Buffer {
    const entry = this.entry(name);
    const start = this.dataStart(name);
    const length = Math.min(entry.compressedSize, packedLength);
    if (length > limit) throw tooLarge(name, limit);
    const packed = this.reader.bytes(start, length);
    if (entry.compressionMethod === STORED) return packed;
    try {
      const chunkSize = Math.min(entry.uncompressedSize, 65_536) + constants.Z_MIN_CHUNK;
      return inflateRawSync(packed, {
        maxOutputLength: limit,
        chunkSize,
        finishFlush: constants.Z_SYNC_FLUSH,
      });
    } catch (error) {
      throw error instanceof RangeError
        ? tooLarge(name, limit)
        : new FileFault('damaged', `${name} is corrupt.`);
    }
  }

  private entry(name: string): Entry {
    const entry = this.entries.get(name);
    if (!entry) throw new FileFault('bad-metadata', `The archive has no ${name}.`);
    return entry;
  }

  private dataStart(name: string): number {
    const fault = this.faultOf(name);
    if (fault) throw fault;
    return outcomeOf<{ fileDataStart: number }>((done) =>
      this.zip.readLocalFileHeader(this.entry(name), { minimal: true }, done),
    ).fileDataStart;
  }
}
