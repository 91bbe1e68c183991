import { parseXml } from '@anaquel/formats';
import { decodeBuffer } from 'encoding-sniffer';
import type { RawMetadata } from '../metadata';
import { OpfMetadata } from './opf-metadata';

export const TEXT_RECORD_BYTES = 4096;
const COMPRESSED = 2;

/** PalmDOC's LZ77: a byte is a run of literals, itself, half of a back reference, or a space and a letter. */
function decompress(packed: Buffer): Buffer {
  const text: number[] = [];
  for (let at = 0; at < packed.length;) {
    const byte = packed.readUInt8(at++);
    if (byte >= 1 && byte <= 8) text.push(...packed.subarray(at, (at += byte)));
    else if (byte < 0x80) text.push(byte);
    else if (byte >= 0xc0) text.push(0x20, byte ^ 0x80);
    else {
      const pair = ((byte << 8) | (packed[at++] ?? 0)) & 0x3fff;
      for (let left = (pair & 7) + 3; left > 0; left--) text.push(text[text.length - (pair >> 3)] ?? 0);
    }
  }
  return Buffer.from(text);
}

/** The oldest Mobipocket books have no MOBI header; their text starts with Dublin Core fields. */
export function readPalmDoc(header: Buffer, firstText: Buffer): RawMetadata {
  const bytes = header[1] === COMPRESSED ? decompress(firstText) : firstText;
  const [metadata] =
    /<metadata\b[^]*<\/metadata>/i.exec(decodeBuffer(bytes, { defaultEncoding: 'windows-1252' })) ?? [];
  return metadata ? new OpfMetadata(parseXml(metadata)).read() : {};
}
