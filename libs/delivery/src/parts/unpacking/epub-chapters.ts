import { firstNamed, named, type XmlElement } from '@anaquel/formats';

const MAX_CHAPTERS = 5000;
const MAX_TITLE = 200;

export interface ListedChapter {
  title: string;
  depth: number;
  href: string | undefined;
}

function chapterOf(label: XmlElement | undefined, href: string | undefined, depth: number): ListedChapter {
  return { title: (label?.text ?? '').replace(/\s+/g, ' ').trim().slice(0, MAX_TITLE), depth, href };
}

function* listItems(list: XmlElement | undefined, depth: number): Generator<ListedChapter> {
  for (const { children } of named(list?.children, 'li')) {
    const label = firstNamed(children, 'a') ?? firstNamed(children, 'span');
    const inner = [...listItems(firstNamed(children, 'ol'), depth + 1)];
    // A heading that is no link leads to its first chapter.
    yield chapterOf(label, label?.attributes['href'] ?? inner[0]?.href, depth);
    yield* inner;
  }
}

function* navPoints(parent: XmlElement | undefined, depth: number): Generator<ListedChapter> {
  for (const point of named(parent?.children, 'navpoint')) {
    const href = firstNamed(point.children, 'content')?.attributes['src'];
    yield chapterOf(firstNamed(point.children, 'navlabel'), href, depth);
    yield* navPoints(point, depth + 1);
  }
}

/** The contents in an EPUB 3 navigation document or an EPUB 2 NCX, in order. */
export function listedChapters(elements: XmlElement[]): ListedChapter[] {
  const nav = named(elements, 'nav').find(({ attributes }) => /\btoc\b/.test(attributes['type'] ?? ''));
  const chapters = nav
    ? listItems(firstNamed(nav.children, 'ol'), 0)
    : navPoints(firstNamed(elements, 'navmap'), 0);
  return [...chapters].filter(({ title }) => title).slice(0, MAX_CHAPTERS);
}
