import { posix } from 'node:path';
import {
  decodeXml,
  entryAt,
  FileFault,
  type OpenFile,
  packagePathOf,
  tooLarge,
  ZipArchive,
} from '@anaquel/formats';
import { MAX_ENTRY_BYTES, MAX_EPUB_BYTES } from '../limits';
import {
  attribute,
  type Element,
  element,
  findAll,
  isElement,
  localName,
  parseMarkup,
  textOf,
  toXmlDocument,
} from '../markup/tree';
import { type ConvertedMetadata, recognize } from '../publication';
import { type Epub, type EpubFiles, XHTML } from './epub-files';
import { describeBook, DUBLIN_CORE, languageOf } from './package-metadata';

/** These two only mask embedded fonts. */
const FONT_MASKS = ['http://www.idpf.org/2008/embedding', 'http://ns.adobe.com/pdf/enc#RC'];

function refuseDrm(zip: ZipArchive): void {
  const entry = zip.find('META-INF/encryption.xml');
  const methods = entry
    ? findAll(parseMarkup(decodeXml(zip.read(entry, MAX_ENTRY_BYTES)), 'xml'), 'encryptionmethod')
    : [];
  if (methods.some(({ attributes }) => !FONT_MASKS.includes(attributes['Algorithm'] ?? ''))) {
    throw new FileFault('encrypted', 'The book is protected by DRM.');
  }
}

/** Replaces the title, authors and series. Translators, identifiers and the rest stay. */
function replaceFields(metadata: Element, book: ConvertedMetadata, isEpub3: boolean): void {
  const fields = findAll(metadata, /./);
  const refinements = ({ attributes: { id } }: Element): Element[] =>
    id ? fields.filter(({ attributes }) => attributes['refines'] === `#${id}`) : [];
  const roleOf = (creator: Element): string =>
    attribute(creator, 'role') ??
    textOf(refinements(creator).find(({ attributes }) => attributes['property'] === 'role') ?? 'aut').trim();
  const isReplaced = (field: Element): boolean =>
    localName(field) === 'title' ||
    (localName(field) === 'creator' && roleOf(field) === 'aut') ||
    /^calibre:(?:series|title_sort)/.test(field.attributes['name'] ?? '') ||
    field.attributes['property'] === 'belongs-to-collection';
  const replaced = new Set(fields.filter(isReplaced));
  for (const field of replaced) for (const refinement of refinements(field)) replaced.add(refinement);
  for (const parent of [metadata, ...fields]) {
    parent.children = parent.children.filter((child) => !isElement(child) || !replaced.has(child));
  }
  metadata.attributes['xmlns:dc'] ??= DUBLIN_CORE;
  metadata.children.unshift(...describeBook(book, isEpub3));
  if (!fields.some((field) => localName(field) === 'language')) {
    metadata.children.push(element('dc:language', {}, [languageOf(book.language)]));
  }
}

/** A copy of an EPUB that carries the catalogue's title, authors, series and cover. */
export function copyEpub(file: OpenFile, book: ConvertedMetadata, cover?: Buffer): Epub {
  const zip = new ZipArchive(file);
  refuseDrm(zip);
  let unpacked = 0;
  const read = (entry: string): Buffer => {
    const bytes = zip.read(entry, MAX_ENTRY_BYTES);
    if ((unpacked += bytes.length) > MAX_EPUB_BYTES) throw tooLarge('The unpacked book', MAX_EPUB_BYTES);
    return bytes;
  };
  // Zip writers refuse a name that could lead out of a folder.
  const entries = zip
    .names(/[^/]$/)
    .filter((name) => name !== 'mimetype' && !/^\/|^\w:|(?:^|\/)\.\.\//.test(name));
  const files: EpubFiles = new Map(entries.map((entry) => [entry, () => read(entry)]));
  const path = packagePathOf(zip);
  const root = parseMarkup(decodeXml(read(path)), 'xml').children.find(isElement);
  const [metadata] = root ? findAll(root, 'metadata') : [];
  const [manifest] = root ? findAll(root, 'manifest') : [];
  if (!root || !metadata || !manifest)
    throw new FileFault('damaged', "The EPUB's package document is incomplete.");
  const isEpub3 = root.attributes['version']?.startsWith('3') === true;
  // What is added has no prefix, whatever the document's own elements have.
  root.attributes['xmlns'] ??= 'http://www.idpf.org/2007/opf';
  replaceFields(metadata, book, isEpub3);

  const items = findAll(manifest, 'item');
  const entryOf = ({ attributes }: Element): string | undefined => entryAt(zip, path, attributes['href']);
  const picture = cover && recognize(cover);
  if (picture) {
    const declaration = findAll(metadata, 'meta').find(({ attributes }) => attributes['name'] === 'cover');
    const old = items.find(
      ({ attributes: { id, properties } }) =>
        properties?.includes('cover-image') || (declaration && id === declaration.attributes['content']),
    );
    // In the old one's place it also shows on the cover page.
    const oldEntry = old?.attributes['media-type'] === picture.mediaType ? entryOf(old) : undefined;
    const [id, href] = ['anaquel-cover', `anaquel-cover.${picture.extension}`];
    files.set(oldEntry ?? posix.join(posix.dirname(path), href), () => picture.bytes);
    if (!oldEntry) {
      if (old) old.attributes['properties'] = undefined;
      const properties = isEpub3 ? 'cover-image' : undefined;
      manifest.children.push(element('item', { id, href, 'media-type': picture.mediaType, properties }));
      if (declaration) declaration.attributes['content'] = id;
      else metadata.children.push(element('meta', { name: 'cover', content: id }));
    }
  }
  files.set(path, () => toXmlDocument(root));
  const pages = items
    .filter(({ attributes }) => attributes['media-type'] === XHTML)
    .flatMap((item) => entryOf(item) ?? []);
  return { files, pages };
}
