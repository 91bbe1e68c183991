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

export function link(rel: string, href: string, type: string, title?: string): Markup {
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

/** Links to the same feed with other values of one parameter. */
export function facetLinks(
  { path, type, parameters }: Feed,
  group: string,
  parameter: string,
  choices: { title: string; value?: string }[],
  usual?: string,
): Markup[] {
  return choices.map(({ title, value }) => {
    const href = pageUrl(path, { ...parameters, [parameter]: value });
    const active = value === (parameters?.[parameter] ?? usual) && markup` opds:activeFacet="true"`;
    return markup`<link rel="http://opds-spec.org/facet" href="${href}" type="${type}" title="${title}" opds:facetGroup="${group}"${active}/>`;
  });
}

export function navigationEntry(title: string, href: string, type: string, note = title): Markup {
  return markup`
<entry><id>${idOf(href)}</id><title>${title}</title><updated>${new Date().toISOString()}</updated><content type="text">${note}</content>${link('subsection', href, type)}</entry>`;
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
