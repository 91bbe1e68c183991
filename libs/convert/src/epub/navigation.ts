import { type Element, element, findAll, textOf } from '../markup/tree';
import type { ContentsEntry } from '../publication';
import type { Page } from './pages';

const MAX_TITLE_LENGTH = 200;

export interface ContentsItem {
  title: string;
  href: string;
  children: ContentsItem[];
}

/** Gives the headings ids where they have none. */
export function contentsFromHeadings(pages: Page[]): ContentsEntry[] {
  const headings = pages.flatMap(({ body }) => findAll(body, /^h[1-3]$/));
  const levels = [...new Set(headings.map(({ name }) => name))].sort();
  return headings.map((heading, index) => ({
    title: textOf(heading),
    id: (heading.attributes['id'] ??= `heading-${index + 1}`),
    depth: levels.indexOf(heading.name),
  }));
}

export function nestContents(
  entries: ContentsEntry[],
  hrefOf: (id: string) => string | undefined,
): ContentsItem[] {
  const top: ContentsItem[] = [];
  let open: { depth: number; children: ContentsItem[] }[] = [];
  for (const { title, id, depth } of entries) {
    const item = {
      title: title.replace(/\s+/g, ' ').trim().slice(0, MAX_TITLE_LENGTH),
      href: hrefOf(id) ?? '',
      children: [],
    };
    if (!item.title || !item.href) continue;
    open = open.filter((parent) => parent.depth < Math.min(depth, 10));
    (open.at(-1)?.children ?? top).push(item);
    open.push({ depth, children: item.children });
  }
  return top;
}

function list(items: ContentsItem[]): Element {
  const rows = items.map(({ title, href, children }) =>
    element('li', {}, [element('a', { href }, [title]), ...(children.length > 0 ? [list(children)] : [])]),
  );
  return element('ol', {}, rows);
}

export function navigationBody(items: ContentsItem[]): Element {
  return element('body', {}, [element('nav', { 'epub:type': 'toc' }, [list(items)])]);
}

/** EPUB 2's contents, which older e-readers need. */
export function ncx(items: ContentsItem[], title: string, identifier: string): Element {
  let count = 0;
  const label = (name: string, text: string): Element => element(name, {}, [element('text', {}, [text])]);
  const point = (item: ContentsItem): Element =>
    element('navPoint', { id: `point${++count}` }, [
      label('navLabel', item.title),
      element('content', { src: item.href }),
      ...item.children.map(point),
    ]);
  return element('ncx', { xmlns: 'http://www.daisy.org/z3986/2005/ncx/', version: '2005-1' }, [
    element('head', {}, [element('meta', { name: 'dtb:uid', content: identifier })]),
    label('docTitle', title),
    element('navMap', {}, items.map(point)),
  ]);
}
