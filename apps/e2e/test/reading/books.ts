import { randomBytes } from 'node:crypto';
import { type CalibreBook, zip } from '@anaquel/fixtures';

const sentence = (chapter: number, number: number) =>
  `Paragraph ${number} of chapter ${chapter} tells of the tide. It comes in <em>twice</em> a day.`;
const paragraphs = (chapter: number) =>
  Array.from({ length: 9 }, (_, index) => `<p>${sentence(chapter, index + 1)}</p>`).join('\n');
const CHAPTERS = [1, 2, 3, 4];

/** Four chapters of nine paragraphs, and bytes enough for several of KOReader's samples. */
export function novel(title: string) {
  const page = (chapter: number) =>
    `<html xmlns="http://www.w3.org/1999/xhtml"><head><title>${title}</title></head><body><div><h1>Chapter ${chapter}</h1>${paragraphs(chapter)}</div></body></html>`;
  const items = CHAPTERS.map(
    (n) => `<item id="c${n}" href="c${n}.xhtml" media-type="application/xhtml+xml"/>`,
  );
  return zip({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml':
      '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
    'book.opf': `<package xmlns="http://www.idpf.org/2007/opf" version="2.0"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>${title}</dc:title></metadata><manifest>${items.join('')}</manifest><spine>${CHAPTERS.map((n) => `<itemref idref="c${n}"/>`).join('')}</spine></package>`,
    ...Object.fromEntries(CHAPTERS.map((n) => [`c${n}.xhtml`, page(n)])),
    'filler.bin': randomBytes(70_000),
  });
}

const FICTION_BOOK = `<?xml version="1.0" encoding="utf-8"?><FictionBook><description><title-info><book-title>Sotavento</book-title></title-info></description><body>${CHAPTERS.map(
  (n) =>
    `<section><title><p>Chapter ${n}</p></title>${paragraphs(n).replaceAll('em>', 'emphasis>')}</section>`,
).join('')}</body></FictionBook>`;

const tides = { authors: ['Marta Olmo'], series: 'Tides' };

export const BOOKS: CalibreBook[] = [
  { ...tides, title: 'Ebb: Salt & Foam', seriesIndex: 1, tags: ['Sea'], formats: { epub: novel('Ebb') } },
  { ...tides, title: 'Flood', seriesIndex: 2, formats: { epub: novel('Flood') } },
  { title: 'Sotavento', authors: ['Iria Voss'], formats: { fb2: FICTION_BOOK } },
  { title: 'Charts', authors: ['Iria Voss'], formats: { pdf: '%PDF-1.4 Charts\n%%EOF\n' } },
];
