import { FileFault, tooLarge } from './file-fault';
import type { ArchivePart } from './open-archive';
import type { OpenFile } from './open-file';
import { MAX_ENTRIES } from './zip-archive';

interface Block {
  kind: 'main' | 'solid' | 'file' | 'locked' | 'end' | 'other';
  headerLength: number;
  dataLength: number;
}

/** Enough for the sizes at the start of any header. */
const PEEK_BYTES = 48;

/** RAR 4: a checksum, the type, flags, the header's length and, with the top flag, the data's. */
function rar4Block(bytes: Buffer): Block {
  const flags = bytes.readUInt16LE(3);
  const main = flags & 0x80 ? 'locked' : flags & 0x08 ? 'solid' : 'main';
  const kind = ({ 0x73: main, 0x74: 'file', 0x7b: 'end' } as const)[bytes.readUInt8(2)] ?? 'other';
  const dataLength = flags & 0x8000 || kind === 'file' ? bytes.readUInt32LE(7) : 0;
  return { kind, headerLength: Math.max(bytes.readUInt16LE(5), 7), dataLength };
}

/** RAR 5: a checksum, then numbers of seven bits a byte. */
function rar5Block(bytes: Buffer): Block {
  let at = 4;
  const next = (): number => {
    let value = 0;
    for (let weight = 1, byte = 0x80; byte & 0x80; weight *= 128)
      value += ((byte = bytes[at++] ?? 0) & 0x7f) * weight;
    return value;
  };
  const headerLength = next() + at;
  const [type, flags] = [next(), next()];
  if (flags & 1) next();
  const dataLength = flags & 2 ? next() : 0;
  const main = next() & 4 ? 'solid' : 'main';
  return {
    kind: ({ 1: main, 2: 'file', 4: 'locked', 5: 'end' } as const)[type] ?? 'other',
    headerLength,
    dataLength,
  };
}

export function isRar(file: OpenFile): boolean {
  return file.read(0, 6).toString('latin1') === 'Rar!\x1a\x07';
}

/**
 * Each entry as an archive of its own, so that a comic's first page costs no more in a large file than in a
 * small one. Null for a solid archive, whose entries depend on those before them.
 */
export function rarParts(file: OpenFile): ArchivePart[] | null {
  const [readBlock, signatureLength] = file.read(6, 1)[0] === 1 ? [rar5Block, 8] : [rar4Block, 7];
  const parts: ArchivePart[] = [];
  let opening: Buffer = Buffer.alloc(0);
  for (let at = signatureLength, blocks = 0; at < file.size && blocks < MAX_ENTRIES; blocks++) {
    const { kind, headerLength, dataLength } = readBlock(
      Buffer.concat([file.read(at, PEEK_BYTES)], PEEK_BYTES),
    );
    const start = at;
    at += headerLength + dataLength;
    if (kind === 'end') break;
    if (kind === 'solid') return null;
    if (kind === 'locked') throw new FileFault('encrypted', 'The archive is protected by a password.');
    if (at > file.size) throw new FileFault('damaged', 'The RAR archive is truncated.');
    if (kind === 'main') opening = file.read(0, Math.min(at, 65_536));
    if (kind !== 'file') continue;
    parts.push((withData, limit) => {
      const length = headerLength + (withData ? dataLength : 0);
      if (length > limit) throw tooLarge('An entry of the archive', limit);
      // libarchive reads ahead of a header's last field.
      return Buffer.concat([opening, file.read(start, length), Buffer.alloc(PEEK_BYTES)]);
    });
  }
  return parts;
}
