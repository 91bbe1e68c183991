import { type Element, element, findAll, isElement, type Node, textOf } from '../markup/tree';
import type { Chapter } from '../publication';

/** In characters of text. E-readers lay out a whole file before they show its first page. */
const MAX_PAGE_LENGTH = 100_000;

export interface Page extends Chapter {
  name: string;
}

/** Cuts between blocks, and repeats a wrapper around each of its parts. */
function split(parent: Element): Element[] {
  const parts: Node[][] = [[]];
  let length = 0;
  for (const child of parent.children) {
    const isBlock = isElement(child) && /^(?:p|div|section|blockquote|aside|h\d)$/.test(child.name);
    const own = textOf(child).length;
    const pieces = isBlock && own > MAX_PAGE_LENGTH && child.name !== 'p' ? split(child) : [child];
    for (const piece of pieces) {
      if (isBlock && length > MAX_PAGE_LENGTH) {
        // An anchor stays with what it marks.
        const last = parts.at(-1) ?? [];
        parts.push(last.splice(last.findLastIndex((node) => textOf(node).trim()) + 1));
        length = 0;
      }
      parts.at(-1)?.push(piece);
      length += piece === child ? own : textOf(piece).length;
    }
  }
  return parts.map((children) => element(parent.name, { ...parent.attributes }, children));
}

function showsSomething(body: Element): boolean {
  return /\S/.test(textOf(body)) || findAll(body, /^(?:img|svg)$/).length > 0;
}

/** One file for each chapter, several for a long one, and none for an empty one. */
export function toPages(chapters: Chapter[]): Page[] {
  const pages: Page[] = [];
  let carried: Node[] = [];
  for (const { head, body } of chapters) {
    body.children = [...carried, ...body.children];
    // What an empty chapter has is anchors, which then lead to the next.
    carried = showsSomething(body)
      ? []
      : findAll(body, /./)
          .filter(({ attributes }) => attributes['id'])
          .map(({ attributes: { id } }) => element('a', { id }));
    if (!showsSomething(body)) continue;
    for (const part of split(body)) pages.push({ name: `page${pages.length + 1}.xhtml`, head, body: part });
  }
  const last = pages.at(-1)?.body;
  if (last) last.children = [...last.children, ...carried];
  return pages;
}
