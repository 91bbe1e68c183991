import { cleanHtml } from '../../markup/clean-html';
import { element, findAll, parseMarkup, textOf } from '../../markup/tree';
import type { Chapter, ContentsEntry, Publication } from '../../publication';
import { anchorId, sortedSet, withAnchors } from './anchors';
import type { MobiBook } from './mobi-book';

const POSITION_TAG = 1;

function toChapter(html: string, book: MobiBook): Chapter {
  const root = parseMarkup(html, 'html');
  for (const { name, attributes } of findAll(root, /^(?:a|img)$/)) {
    const { filepos, recindex, hirecindex } = attributes;
    if (name === 'img') attributes['src'] = book.resource(Number(hirecindex ?? recindex));
    else if (filepos) attributes['href'] = `#${anchorId(Number(filepos))}`;
  }
  return { body: element('body', {}, cleanHtml(root.children)) };
}

/** Older books have no index of their contents, only a page of links that the guide points to. */
function contentsPage(source: string, chapters: Chapter[]): ContentsEntry[] {
  const reference = /<reference\b[^<>]*\btype=["']?toc\b[^<>]*/i.exec(source)?.[0] ?? '';
  const start = anchorId(Number(/filepos=["']?(\d+)/i.exec(reference)?.[1]));
  for (const { body } of chapters) {
    const links = findAll(body, 'a');
    const first = links.findIndex(({ attributes }) => attributes['id'] === start);
    if (first < 0) continue;
    return links.slice(first).flatMap((link) => {
      const { href } = link.attributes;
      return href?.startsWith('#') ? { title: textOf(link), id: href.slice(1), depth: 0 } : [];
    });
  }
  return [];
}

/** The first Mobipocket format: one stream of HTML 3, with page breaks between its chapters. */
export function readMobi6(book: MobiBook, text: Buffer): Pick<Publication, 'chapters' | 'contents'> {
  const indexed = book.contents(({ values }) => values.get(POSITION_TAG)?.[0] ?? 0);
  const linked = [...text.toString('latin1').matchAll(/filepos=["']?(\d+)/gi)].map(([, digits]) =>
    Number(digits),
  );
  const positions = sortedSet([...linked, ...indexed.map(({ position }) => position)]);
  const source = book.header
    .decode(withAnchors(text, positions))
    // A link to a page break means the page after it.
    .replace(/(<a id="at\d+"><\/a>)(<mbp:pagebreak[^<>]*>)/gi, '$2$1');
  const chapters = source.split(/<mbp:pagebreak[^<>]*>/i).map((html) => toChapter(html, book));
  const contents = indexed.map(({ position, ...entry }) => ({ ...entry, id: anchorId(position) }));
  return { chapters, contents: contents.length > 0 ? contents : contentsPage(source, chapters) };
}
