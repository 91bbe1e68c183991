import type { Book } from '@anaquel/catalog';
import { MAX_QUERY_LENGTH, READING_STATUSES } from '@anaquel/contracts';
import { seriesLine } from '@anaquel/delivery';
import type { Offer } from '@anaquel/files';
import { formatRating, formatSize, foreignLanguageName, type Locale, translator } from '@anaquel/i18n';
import type { PageNumbers } from '@anaquel/platform';
import type { BookList } from '../book-lists';
import { markup, type Markup } from '../markup';
import { pageUrl } from '../page-url';
import { page } from './ink-pages';

export interface InkList extends BookList, PageNumbers {
  /** Kept from page to page. */
  parameters: { q?: string; list?: string; id?: string };
  filesOf(book: Book): (Offer & { url: string })[];
}

function listUrl(list: string, id?: string): string {
  return pageUrl('/ink', { list, id });
}

/** Each part keeps its own direction, so that a Latin name does not reorder an Arabic line. */
function line(parts: (Markup | string | number | false | null | undefined)[]): Markup[] {
  return parts.filter(Boolean).map((part, index) => markup`${index > 0 && ' · '}<bdi>${part}</bdi>`);
}

export async function booksPage(locale: Locale, list: InkList): Promise<string> {
  const t = await translator(locale, 'devices');
  const words = await translator(locale, 'bot');
  const captions = await translator(locale, 'delivery');
  const reading = await translator(locale, 'reading');
  const { title, items, named, parameters } = list;

  const row = (book: Book): Markup => {
    const { series, editions = 1 } = book;
    const facts = line([
      ...book.authors
        .slice(0, 3)
        .map(({ id, name }) => markup`<a href="${listUrl('authors', id)}">${name}</a>`),
      series && markup`<a href="${listUrl('series', series.id)}">${seriesLine(series, captions)}</a>`,
      book.year,
      foreignLanguageName(book.language, locale),
      formatRating(book.rating),
      editions > 1 &&
        markup`<a href="${listUrl('editions', book.id)}">${words('list.editions', { count: editions })}</a>`,
    ]);
    const files = list
      .filesOf(book)
      .map(
        ({ url, format, source, converted }) =>
          markup`<a class="button" href="${url}">${line([format.toUpperCase(), !converted && formatSize(source.size, locale)])}</a> `,
      );
    return markup`<li><h2><bdi>${book.title}</bdi></h2><p>${facts}</p>${files}</li>\n`;
  };
  const turn = (rel: string, label: string, number: number | null): Markup | false =>
    number !== null &&
    markup`<a class="button" rel="${rel}" href="${pageUrl('/ink', { ...parameters, page: String(number) })}">${label}</a> `;

  const body = markup`<form method="get" action="/ink">
<input name="q" value="${parameters.q}" dir="auto" maxlength="${MAX_QUERY_LENGTH}" placeholder="${t('searchHint')}" aria-label="${t('searchHint')}">
<button type="submit">${t('ink.search')}</button>
</form>
<p>${(['new', 'best', 'favorites'] as const).map((name) => markup`<a class="button" href="${listUrl(name)}">${t(`lists.${name}`)}</a> `)}${READING_STATUSES.map((status) => markup`<a class="button" href="${listUrl('shelves', status)}">${reading(`shelves.${status}`)}</a> `)}</p>
<h1><bdi>${title}</bdi></h1>
${named && markup`<p><a class="button" href="${listUrl(named.kind === 'author' ? 'authors' : 'series', named.id)}">${line([named.name, t('books', { count: named.books })])}</a></p>`}
${list.unsure ? items.length > 0 && markup`<p>${words('list.nearest')}</p>` : items.length === 0 && markup`<p>${t('ink.noBooks')}</p>`}
${items.length > 0 && markup`<ul>${items.map(row)}</ul>`}
<p>${turn('prev', t('ink.previous'), list.previous)}${turn('next', t('ink.next'), list.next)}</p>
<p class="unpair"><a href="/ink/unpair">${t('ink.unpair')}</a></p>`;
  return page(locale, title, body);
}
