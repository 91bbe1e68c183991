import { escapeUTF8 as escape } from 'entities/escape';
import { zipSync } from 'fflate';
import { drawCover } from './cover';
import type { SampleBook } from './sample-book';

const WORDING = {
  en: {
    mark: 'Sample',
    notice: 'This is a sample made by Anaquel. It holds this synopsis, not the text of the book.',
  },
  es: {
    mark: 'Muestra',
    notice: 'Esta es una muestra creada por Anaquel. Contiene esta sinopsis, no el texto del libro.',
  },
};
const WHOLE_NOTICE = 'This is a sample that comes with Anaquel. A language model wrote it.';
type SampleLanguage = keyof typeof WORDING;

const CONTAINER = `<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>`;

const CHAPTER_STYLE = `<style>
h1 { margin: 1.2em 0; font-size: 1.5em; font-weight: normal; text-align: center; }
p { margin: 0; text-align: justify; }
p + p { text-indent: 1.3em; }
figure { margin: 1em 0; text-align: center; }
img { width: 100%; }
</style>`;

export function titleOf(book: SampleBook): string {
  return book.title.replaceAll('|', ' ');
}

function noticeOf(book: SampleBook, language: SampleLanguage): string {
  return book.chapters ? WHOLE_NOTICE : WORDING[language].notice;
}

function page(language: string, title: string, body: string, head = ''): string {
  return `<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="${language}">
<head><title>${title}</title>${head}</head>
<body>${body}</body>
</html>`;
}

interface Page {
  id: string;
  title: string;
  xhtml: string;
}

function pagesOf(book: SampleBook, language: SampleLanguage): Page[] {
  if (book.chapters) {
    return book.chapters.map(({ title, body }, index) => ({
      id: `chapter-${index + 1}`,
      title,
      xhtml: page(language, title, `<h1>${title}</h1>${body}`, CHAPTER_STYLE),
    }));
  }
  const title = escape(titleOf(book));
  const text = `<h1>${title}</h1><h2>${escape(book.author)}</h2><p>${escape(book.synopsis)}</p><p><em>${noticeOf(book, language)}</em></p>`;
  return [{ id: 'synopsis', title, xhtml: page(language, title, text) }];
}

function packageDocument(book: SampleBook, language: SampleLanguage, pages: Page[]): string {
  const items = [
    ...pages.map(({ id }) => `<item id="${id}" href="${id}.xhtml" media-type="application/xhtml+xml"/>`),
    ...Object.keys(book.pictures ?? {}).map(
      (name) => `<item id="${name}" href="${name}" media-type="image/svg+xml"/>`,
    ),
  ];
  const series = book.series
    ? `<meta property="belongs-to-collection" id="series">${escape(book.series[0])}</meta>
<meta refines="#series" property="collection-type">series</meta>
<meta refines="#series" property="group-position">${book.series[1]}</meta>`
    : '';
  return `<?xml version="1.0" encoding="utf-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">anaquel-sample-${titleOf(book).toLowerCase().replace(/\W+/g, '-')}</dc:identifier>
<dc:title>${escape(titleOf(book))}</dc:title>
<dc:creator>${escape(book.author)}</dc:creator>
<dc:language>${language}</dc:language>
<dc:date>${book.year}</dc:date>
<dc:description>${escape(book.synopsis)}\n\n${noticeOf(book, language)}</dc:description>
${book.tags.map((tag) => `<dc:subject>${escape(tag)}</dc:subject>`).join('\n')}
${series}
<meta property="dcterms:modified">2027-01-01T00:00:00Z</meta>
<meta name="cover" content="cover"/>
</metadata>
<manifest>
<item id="cover" href="cover.svg" media-type="image/svg+xml" properties="cover-image"/>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
${items.join('\n')}
</manifest>
<spine>${pages.map(({ id }) => `<itemref idref="${id}"/>`).join('')}</spine>
</package>`;
}

/** The same book always gives the same bytes. */
export function sampleEpub(book: SampleBook, language: SampleLanguage): Uint8Array {
  const { mark } = WORDING[language];
  const pages = pagesOf(book, language);
  const links = pages.map(({ id, title }) => `<li><a href="${id}.xhtml">${title}</a></li>`);
  const contents = `<nav epub:type="toc"><ol>${links.join('')}</ol></nav>`;
  return zipSync(
    {
      mimetype: Buffer.from('application/epub+zip'),
      'META-INF/container.xml': Buffer.from(CONTAINER),
      'package.opf': Buffer.from(packageDocument(book, language, pages)),
      'nav.xhtml': Buffer.from(page(language, escape(titleOf(book)), contents)),
      ...Object.fromEntries(pages.map(({ id, xhtml }) => [`${id}.xhtml`, Buffer.from(xhtml)])),
      ...Object.fromEntries(
        Object.entries(book.pictures ?? {}).map(([name, svg]) => [name, Buffer.from(svg)]),
      ),
      'cover.svg': Buffer.from(drawCover(book.title.split('|'), book.author, mark, book.cover)),
    },
    { level: 0, mtime: new Date(2027, 0, 1) },
  );
}
