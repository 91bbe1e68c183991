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
type SampleLanguage = keyof typeof WORDING;

const CONTAINER = `<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>`;

export function titleOf(book: SampleBook): string {
  return book.title.replaceAll('|', ' ');
}

function page(language: string, title: string, body: string): string {
  return `<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="${language}">
<head><title>${title}</title></head>
<body>${body}</body>
</html>`;
}

function packageDocument(book: SampleBook, language: SampleLanguage): string {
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
<dc:description>${escape(book.synopsis)}\n\n${WORDING[language].notice}</dc:description>
${book.tags.map((tag) => `<dc:subject>${escape(tag)}</dc:subject>`).join('\n')}
${series}
<meta property="dcterms:modified">2027-01-01T00:00:00Z</meta>
<meta name="cover" content="cover"/>
</metadata>
<manifest>
<item id="cover" href="cover.svg" media-type="image/svg+xml" properties="cover-image"/>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="synopsis" href="synopsis.xhtml" media-type="application/xhtml+xml"/>
</manifest>
<spine><itemref idref="synopsis"/></spine>
</package>`;
}

/** The same book always gives the same bytes. */
export function sampleEpub(book: SampleBook, language: SampleLanguage): Uint8Array {
  const { mark, notice } = WORDING[language];
  const title = escape(titleOf(book));
  const contents = `<nav epub:type="toc"><ol><li><a href="synopsis.xhtml">${title}</a></li></ol></nav>`;
  const text = `<h1>${title}</h1><h2>${escape(book.author)}</h2><p>${escape(book.synopsis)}</p><p><em>${notice}</em></p>`;
  return zipSync(
    {
      mimetype: Buffer.from('application/epub+zip'),
      'META-INF/container.xml': Buffer.from(CONTAINER),
      'package.opf': Buffer.from(packageDocument(book, language)),
      'nav.xhtml': Buffer.from(page(language, title, contents)),
      'synopsis.xhtml': Buffer.from(page(language, title, text)),
      'cover.svg': Buffer.from(drawCover(book.title.split('|'), book.author, mark, book.cover)),
    },
    { level: 0, mtime: new Date(2027, 0, 1) },
  );
}
