import type { FullBook } from '@anaquel/catalog';
import { mediaTypeOf } from '@anaquel/formats';
import { markup, type Markup } from '../markup';
import { pageUrl } from '../page-url';

const PROFILE = 'application/atom+xml;profile=opds-catalog';
export const NAVIGATION = `${PROFILE};kind=navigation`;
export const ACQUISITION = `${PROFILE};kind=acquisition`;
export const OPEN_SEARCH = 'application/opensearchdescription+xml';

const SEARCH_TEMPLATE = '/opds/search?q={searchTerms}';
const DECLARATION = markup`<?xml version="1.0" encoding="UTF-8"?>\n`;

export interface Feed {
  type: string;
  title: string;
  path: string;
  /** Kept from page to page. */
  parameters?: Record<string, string | undefined>;
  cursor?: string;
  nextCursor?: string | null;
  links?: Markup[];
  entries: Markup[];
}

function link(rel: string, href: string, type: string, title?: string): Markup {
  return markup`<link rel="${rel}" href="${href}" type="${type}"${title && markup` title="${title}"`}/>`;
}

function idOf(href: string): string {
  return `urn:anaquel:${encodeURIComponent(href)}`;
}

/** Some clients look for the search template in the feed, and others in the OpenSearch description. */
export function feedDocument({
  type,
  title,
  path,
  parameters,
  cursor,
  nextCursor,
  links,
  entries,
}: Feed): string {
  const self = pageUrl(path, { ...parameters, cursor });
  return markup`${DECLARATION}<feed xmlns="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/terms/" xmlns:opds="http://opds-spec.org/2010/catalog">
<id>${idOf(self)}</id>
<title>${title}</title>
<updated>${new Date().toISOString()}</updated>
<author><name>Anaquel</name></author>
${[
  link('self', self, type),
  link('start', '/opds', NAVIGATION),
  link('search', '/opds/opensearch.xml', OPEN_SEARCH),
  link('search', SEARCH_TEMPLATE, 'application/atom+xml'),
  cursor && link('first', pageUrl(path, { ...parameters }), type),
  nextCursor && link('next', pageUrl(path, { ...parameters, cursor: nextCursor }), type),
  links,
  entries,
]}
</feed>`.source;
}

export function facetLink(group: string, title: string, href: string, isActive: boolean): Markup {
  const active = isActive && markup` opds:activeFacet="true"`;
  return markup`<link rel="http://opds-spec.org/facet" href="${href}" type="${NAVIGATION}" title="${title}" opds:facetGroup="${group}"${active}/>`;
}

export function navigationEntry(title: string, href: string, type: string, note = title): Markup {
  return markup`
<entry><id>${idOf(href)}</id><title>${title}</title><updated>${new Date().toISOString()}</updated><content type="text">${note}</content>${link('subsection', href, type)}</entry>`;
}

export function bookEntry(book: FullBook, coverUrl: string | null, seriesLine: string | null): Markup {
  const isbn = book.identifiers['isbn'];
  const content = [seriesLine, book.description].filter(Boolean).join('\n\n');
  return markup`
<entry><id>urn:anaquel:book:${book.id}</id><title>${book.title}</title><updated>${new Date(book.addedAt).toISOString()}</updated>${[
    book.authors.map(({ name }) => markup`<author><name>${name}</name></author>`),
    book.language && markup`<dc:language>${book.language}</dc:language>`,
    book.year !== null &&
      book.year > 0 &&
      markup`<dc:issued>${String(book.year).padStart(4, '0')}</dc:issued>`,
    book.publisher && markup`<dc:publisher>${book.publisher}</dc:publisher>`,
    isbn && markup`<dc:identifier>urn:isbn:${isbn}</dc:identifier>`,
    book.tags.map((tag) => markup`<category term="${tag}" label="${tag}"/>`),
    markup`<content type="text">${content}</content>`,
    coverUrl && link('http://opds-spec.org/image', `${coverUrl}&size=large`, 'image/jpeg'),
    coverUrl && link('http://opds-spec.org/image/thumbnail', `${coverUrl}&size=small`, 'image/jpeg'),
    book.files.map(
      ({ format, size }) =>
        markup`<link rel="http://opds-spec.org/acquisition" href="/opds/books/${book.id}/${encodeURIComponent(format)}" type="${mediaTypeOf(format)}" length="${size}" title="${format.toUpperCase()}"/>`,
    ),
    book.authors.map(({ id, name }) => link('related', `/opds/authors/${id}`, ACQUISITION, name)),
    book.series && link('related', `/opds/series/${book.series.id}`, ACQUISITION, book.series.name),
  ]}</entry>`;
}

export function openSearchDocument(description: string): string {
  return markup`${DECLARATION}<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
<ShortName>Anaquel</ShortName>
<Description>${description}</Description>
<InputEncoding>UTF-8</InputEncoding>
<OutputEncoding>UTF-8</OutputEncoding>
<Url type="${ACQUISITION}" template="${SEARCH_TEMPLATE}"/>
<Url type="application/atom+xml" template="${SEARCH_TEMPLATE}"/>
</OpenSearchDescription>`.source;
}
