import type { FullBook } from '@anaquel/catalog';
import { translator } from '@anaquel/i18n';
import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test, vi } from 'vitest';
import { ACQUISITION, facetLinks, type Feed, feedDocument } from '../src/feeds/atom';
import { bookEntry } from '../src/feeds/book-entry';
import { bookWith } from './book';

// Without Calibre, whatever this machine has.
vi.stubEnv('PATH', '');

const captions = await translator('en', 'delivery');
const labels = { similar: 'More like this', editions: (count: number) => `${count} editions` };

function parse(feed: Partial<Feed>) {
  const source = feedDocument({ type: ACQUISITION, title: 'Books', path: '/opds/new', entries: [], ...feed });
  const document = parseDocument(source, { xmlMode: true });
  const all = (name: string) => DomUtils.getElementsByTagName(name, document);
  return {
    source,
    texts: (name: string) => all(name).map((element) => DomUtils.textContent(element)),
    links: (rel: string) =>
      all('link').flatMap(({ attribs }) => (attribs['rel']!.endsWith(rel) ? attribs : [])),
  };
}

const entryOf = (book: FullBook, preferredFormat: string | null = null) =>
  parse({ entries: [bookEntry(book, null, { preferredFormat, captions, labels })] });

test('any title stays text, and its link ends in one file name', () => {
  const piece = fc.constantFrom(
    '<',
    '</title>',
    '&',
    '&amp;',
    '"',
    "'",
    ']]>',
    '/',
    '?',
    '#',
    '%',
    ' ',
    'я',
    '书',
    '😀',
    'a',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, minLength: 1 }), (title) => {
      const entry = entryOf(bookWith(['pdf'], { title }));
      expect(entry.texts('title')).toEqual(['Books', title]);
      expect(entry.links('acquisition')[0]!['href']).toMatch(/^\/opds\/books\/b1\/pdf\/[^/?#]+\.pdf$/);
    }),
    { seed: 1 },
  );
});

test('what XML forbids is left out', () => {
  expect(entryOf(bookWith([], { title: 'a\x00b\x1bc\uffff' })).texts('title')[1]).toBe('abc');
});

test("the reader's format comes first, and a conversion claims no length", () => {
  const links = entryOf(bookWith(['fb2'], { title: 'Мастер' }), 'kepub').links('acquisition');
  expect(links.map(({ href, length }) => [decodeURIComponent(href!), length])).toEqual([
    ['/opds/books/b1/kepub/Мастер.kepub.epub', undefined],
    ['/opds/books/b1/fb2/Мастер.fb2', '2000'],
    ['/opds/books/b1/epub/Мастер.epub', undefined],
  ]);
});

test('an entry tells of its rating, languages and other editions', () => {
  const entry = entryOf(
    bookWith(['epub'], { rating: 7, editions: 3, languages: ['en', 'fr'], description: 'A match.' }),
  );
  expect(entry.texts('content')).toEqual(['★★★½ · 3 editions\n\nA match.']);
  expect(entry.texts('dc:language')).toEqual(['en', 'fr']);
  expect(entry.links('related').map(({ href }) => href)).toEqual(['/opds/editions/b1', '/opds/similar/b1']);
});

test('paging keeps the search, and a facet begins again at the first page', () => {
  const feed = {
    type: ACQUISITION,
    title: '',
    path: '/opds/search',
    entries: [],
    parameters: { q: 'a&b' },
    cursor: 'c1',
    nextCursor: 'c2',
  };
  const choices = ['best', 'year'].map((value) => ({ title: value, value }));
  const { links } = parse({ ...feed, links: facetLinks(feed, 'Order', 'sort', choices, 'best') });
  expect(links('next')[0]!['href']).toBe('/opds/search?q=a%26b&cursor=c2');
  expect(links('facet').map((link) => [link['href'], link['opds:activeFacet']])).toEqual([
    ['/opds/search?q=a%26b&sort=best', 'true'],
    ['/opds/search?q=a%26b&sort=year', undefined],
  ]);
});
