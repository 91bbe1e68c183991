import { hash } from 'node:crypto';
import { FileFault, isRightToLeft } from '@anaquel/formats';
import { type Element, element, findAll, toXmlDocument } from '../markup/tree';
import { type ConvertedMetadata, type Publication, recognize, type Resource } from '../publication';
import { CONTAINER_PATH, type Epub, type EpubFiles, XHTML } from './epub-files';
import { resolveLinks } from './links';
import { contentsFromHeadings, navigationBody, ncx, nestContents } from './navigation';
import { describeBook, DUBLIN_CORE, languageOf } from './package-metadata';
import { type Page, toPages } from './pages';
import { STYLE } from './style';

const CONTAINER = element(
  'container',
  { version: '1.0', xmlns: 'urn:oasis:names:tc:opendocument:xmlns:container' },
  [
    element('rootfiles', {}, [
      element('rootfile', { 'full-path': 'book.opf', 'media-type': 'application/oebps-package+xml' }),
    ]),
  ],
);

function xhtml({ head, body }: Page, title: string, lang: string): string {
  const styles = head ?? [element('link', { rel: 'stylesheet', href: 'style.css' })];
  const namespaces = { xmlns: 'http://www.w3.org/1999/xhtml', 'xmlns:epub': 'http://www.idpf.org/2007/ops' };
  const dir = isRightToLeft(lang) ? 'rtl' : undefined;
  const root = element('html', { ...namespaces, lang, 'xml:lang': lang, dir }, [
    element('head', {}, [element('title', {}, [title]), ...styles]),
    body,
  ]);
  return toXmlDocument(root, '<!DOCTYPE html>\n');
}

/** What a manifest must declare of a page. */
function propertiesOf({ body }: Page): string | undefined {
  const found = findAll(body, /^(?:svg|math)$/).map(({ name }) => (name === 'math' ? 'mathml' : name));
  return [...new Set(found)].join(' ') || undefined;
}

/** Adds the cover to the resources, unless it is among them, and returns its name. */
function addCover(resources: Map<string, Resource>, cover: Buffer | undefined): string | undefined {
  const picture = cover && recognize(cover);
  if (!picture) return undefined;
  const [name] = [...resources].find(([, { bytes }]) => bytes.equals(cover)) ?? [
    `cover.${picture.extension}`,
  ];
  resources.set(name, picture);
  return name;
}

function coverPage(src: string, alt: string): Page {
  const image = element('img', { src, alt, style: 'max-width:100%;max-height:98vh' });
  return {
    name: 'cover.xhtml',
    body: element('body', {}, [element('div', { style: 'text-align:center' }, [image])]),
  };
}

/** An EPUB 3 that EPUB 2's readers open too. */
export function buildEpub(publication: Publication, metadata: ConvertedMetadata, newCover?: Buffer): Epub {
  const { resources, fixedLayout } = publication;
  const { title } = metadata;
  const pages = toPages(publication.chapters);
  const cover = addCover(resources, newCover) ?? addCover(resources, publication.cover?.bytes);
  const [first] = pages;
  const opensWithPicture =
    first &&
    findAll(first.body, /^(?:img|image)$/).some(({ attributes }) =>
      Object.values(attributes).includes(cover),
    );
  if (!first) throw new FileFault('empty', 'The book has no text.');
  const entries = publication.contents.length > 0 ? publication.contents : contentsFromHeadings(pages);
  const items = nestContents(entries, resolveLinks(pages, resources));
  if (items.length === 0) items.push({ title, href: first.name, children: [] });
  if (cover && !opensWithPicture && !fixedLayout) pages.unshift(coverPage(cover, title));

  const language = languageOf(metadata.language, publication.language);
  const identifier = `urn:anaquel:${hash('sha1', JSON.stringify([title, metadata.authors, items]))}`;
  const files: EpubFiles = new Map([[CONTAINER_PATH, () => toXmlDocument(CONTAINER)]]);
  const manifest: Element[] = [];
  const add = (href: string, mediaType: string, read: () => Buffer | string, properties?: string): void => {
    files.set(href, read);
    manifest.push(element('item', { id: href, href, 'media-type': mediaType, properties }));
  };
  const navigation = { name: 'contents.xhtml', body: navigationBody(items) };
  add(navigation.name, XHTML, () => xhtml(navigation, title, language), 'nav');
  add('contents.ncx', 'application/x-dtbncx+xml', () => toXmlDocument(ncx(items, title, identifier)));
  add('style.css', 'text/css', () => STYLE);
  for (const page of pages) add(page.name, XHTML, () => xhtml(page, title, language), propertiesOf(page));
  for (const [name, { mediaType, bytes }] of resources) {
    add(name, mediaType, () => bytes, name === cover ? 'cover-image' : undefined);
  }

  const fields = [
    element('dc:identifier', { id: 'id' }, [identifier]),
    ...describeBook(metadata, true),
    element('dc:language', {}, [language]),
    // A real date would change the bytes.
    element('meta', { property: 'dcterms:modified' }, ['2000-01-01T00:00:00Z']),
    cover && element('meta', { name: 'cover', content: cover }),
    fixedLayout && element('meta', { property: 'rendition:layout' }, ['pre-paginated']),
  ];
  const direction = publication.rightToLeft || isRightToLeft(language) ? 'rtl' : undefined;
  const opf = element(
    'package',
    { xmlns: 'http://www.idpf.org/2007/opf', version: '3.0', 'unique-identifier': 'id' },
    [
      element(
        'metadata',
        { 'xmlns:dc': DUBLIN_CORE },
        fields.flatMap((field) => field || []),
      ),
      element('manifest', {}, manifest),
      element(
        'spine',
        { toc: 'contents.ncx', 'page-progression-direction': direction },
        pages.map(({ name }) => element('itemref', { idref: name })),
      ),
    ],
  );
  files.set('book.opf', () => toXmlDocument(opf));
  return { files, pages: pages.map(({ name }) => name) };
}
