import type { FullBook } from '@anaquel/catalog';
import { seriesLine } from '@anaquel/delivery';
import { chooseOffer, fileNameOf, offersOf } from '@anaquel/files';
import { mediaTypeOf } from '@anaquel/formats';
import { formatRating, type Translator } from '@anaquel/i18n';
import { markup, type Markup } from '../markup';
import { ACQUISITION, link } from './atom';

interface EntryContext {
  preferredFormat: string | null;
  captions: Translator<'delivery'>;
  /** Worded once for a feed. */
  labels: { similar: string; editions: (count: number) => string };
}

/** KOReader takes a file's type from the end of its link, and some apps download the first link without asking. */
function acquisitionLinks(book: FullBook, preferred: string | null): Markup[] {
  const offers = offersOf(book);
  const best = chooseOffer(offers, { preferred });
  return offers
    .toSorted((a, b) => Number(b === best) - Number(a === best))
    .map(({ format, source, converted }) => {
      const href = `/opds/books/${book.id}/${encodeURIComponent(format)}/${encodeURIComponent(fileNameOf(book, format))}`;
      return markup`<link rel="http://opds-spec.org/acquisition" href="${href}" type="${mediaTypeOf(format)}"${!converted && markup` length="${source.size}"`} title="${format.toUpperCase()}"/>`;
    });
}

export function bookEntry(
  book: FullBook & { note?: string },
  coverUrl: string | null,
  { preferredFormat, captions, labels }: EntryContext,
): Markup {
  const isbn = book.identifiers['isbn'];
  const { editions = 1 } = book;
  const facts = [
    book.series && seriesLine(book.series, captions),
    formatRating(book.rating),
    editions > 1 && labels.editions(editions),
  ];
  const columns = book.columns.map(({ name, value }) => `${name}: ${value}`);
  const content = [book.note, facts.filter(Boolean).join(' · '), columns.join('\n'), book.description]
    .filter(Boolean)
    .join('\n\n');
  return markup`
<entry><id>urn:anaquel:book:${book.id}</id><title>${book.title}</title><updated>${new Date(book.addedAt).toISOString()}</updated>${[
    book.authors.map(({ name }) => markup`<author><name>${name}</name></author>`),
    book.languages.map((language) => markup`<dc:language>${language}</dc:language>`),
    book.year !== null &&
      book.year > 0 &&
      markup`<dc:issued>${String(book.year).padStart(4, '0')}</dc:issued>`,
    book.publisher && markup`<dc:publisher>${book.publisher}</dc:publisher>`,
    isbn && markup`<dc:identifier>urn:isbn:${isbn}</dc:identifier>`,
    book.tags.map((tag) => markup`<category term="${tag}" label="${tag}"/>`),
    markup`<content type="text">${content}</content>`,
    coverUrl && link('http://opds-spec.org/image', `${coverUrl}&size=large`, 'image/jpeg'),
    coverUrl && link('http://opds-spec.org/image/thumbnail', `${coverUrl}&size=small`, 'image/jpeg'),
    acquisitionLinks(book, preferredFormat),
    book.authors.map(({ id, name }) => link('related', `/opds/authors/${id}`, ACQUISITION, name)),
    book.series && link('related', `/opds/series/${book.series.id}`, ACQUISITION, book.series.name),
    editions > 1 && link('related', `/opds/editions/${book.id}`, ACQUISITION, labels.editions(editions)),
    link('related', `/opds/similar/${book.id}`, ACQUISITION, labels.similar),
  ]}</entry>`;
}
