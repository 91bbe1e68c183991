import { hash } from 'node:crypto';
import { entryAt } from './containers';
import { MEGABYTE } from './file-fault';
import { decodeXml } from './open-file';
import { firstNamed, named, parseXml, type XmlElement } from './xml';
import type { ZipArchive } from './zip-archive';

export interface FontMask {
  key: Buffer;
  length: number;
}

function masksOf(opf: XmlElement[]): Map<string | undefined, FontMask> {
  const identifiers = named(opf, 'identifier');
  const uniqueId = firstNamed(opf, 'package')?.attributes['unique-identifier'];
  const unique = identifiers.find(({ attributes }) => attributes['id'] === uniqueId) ?? identifiers[0];
  const uuid = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.exec(identifiers.map(({ text }) => text).join());
  return new Map([
    [
      'http://www.idpf.org/2008/embedding',
      { key: hash('sha1', (unique?.text ?? '').replace(/[ \t\r\n]/g, ''), 'buffer'), length: 1040 },
    ],
    [
      'http://ns.adobe.com/pdf/enc#RC',
      { key: Buffer.from((uuid?.[0] ?? '').replaceAll('-', ''), 'hex'), length: 1024 },
    ],
  ]);
}

/** An EPUB's encrypted entries: each with the mask that hides a font's start, or null under DRM. `opf` has the keys. */
export function encryptedEntries(
  zip: ZipArchive,
  opf: XmlElement[] = [],
): Map<string | undefined, FontMask | null> {
  const list = zip.find('META-INF/encryption.xml');
  const masks = masksOf(opf);
  return new Map(
    named(list ? parseXml(decodeXml(zip.read(list, 4 * MEGABYTE))) : [], 'encrypteddata').map(
      ({ children }) => {
        const reference = firstNamed(firstNamed(children, 'cipherdata')?.children, 'cipherreference');
        const method = firstNamed(children, 'encryptionmethod')?.attributes['algorithm'];
        return [entryAt(zip, '', reference?.attributes['uri']), masks.get(method) ?? null];
      },
    ),
  );
}

export function unmasked(bytes: Buffer, { key, length }: FontMask): Buffer {
  const start = bytes.subarray(0, length).map((byte, index) => byte ^ (key[index % key.length] ?? 0));
  return Buffer.concat([start, bytes.subarray(length)]);
}
