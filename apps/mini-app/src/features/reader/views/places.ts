import { MAX_PATH_LENGTH, MAX_PLACE_TEXT_LENGTH, type Place } from '@anaquel/contracts';

export type Point = Pick<Place, 'path' | 'offset'>;

const PARAGRAPHS = 'p,h1,h2,h3,h4,h5,h6,li,dd,dt,td,th,pre,blockquote,figcaption,div,section,aside,img,svg';
const WORDS_LENGTH = 80;

function* textNodes(root: Node): Generator<Text> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode as Text;
}

function pathTo(root: Element, element: Element): string {
  const parent = element.parentElement;
  if (element === root || !parent) return '';
  const alike = [...parent.children].filter(({ localName }) => localName === element.localName);
  return `${pathTo(root, parent)}/${element.localName}[${alike.indexOf(element) + 1}]`;
}

/** As far as the path leads: another program's idea of the same page may differ in the last steps. */
function elementAt(root: Element, path = ''): Element {
  let element = root;
  for (const [, name, index = '1'] of path.matchAll(/\/([\w-]+)(?:\[(\d+)\])?/g)) {
    const child = [...element.children].filter(({ localName }) => localName === name)[Number(index) - 1];
    if (!child) break;
    element = child;
  }
  return element;
}

function textBefore(element: Element, node: Node, offset: number): number {
  const range = element.ownerDocument.createRange();
  range.setStart(element, 0);
  range.setEnd(node, offset);
  return range.toString().length;
}

export function pointAt(root: Element, node: Node, offset: number): Point {
  const nearest = (node.nodeType === Node.ELEMENT_NODE ? (node as Element) : node.parentElement)?.closest(
    PARAGRAPHS,
  );
  const path = nearest && root.contains(nearest) ? pathTo(root, nearest) : '';
  if (!nearest || !path || path.length > MAX_PATH_LENGTH) return { offset: textBefore(root, node, offset) };
  return { path, offset: textBefore(nearest, node, offset) };
}

/** How much of the root's text comes before the point. */
export function indexOf(root: Element, { path, offset = 0 }: Point): number {
  return textBefore(root, elementAt(root, path), 0) + offset;
}

/** A stretch of the root's text. */
export function rangeOf(root: Element, start: number, end: number): Range {
  const range = root.ownerDocument.createRange();
  range.selectNodeContents(root);
  range.collapse(false);
  let passed = 0;
  for (const node of textNodes(root)) {
    if (passed <= start && start < passed + node.length) range.setStart(node, start - passed);
    if (end <= passed + node.length && start < passed + node.length) {
      range.setEnd(node, Math.max(0, end - passed));
      break;
    }
    passed += node.length;
  }
  return range;
}

export function placeAt(root: Element, range: Range, where: Pick<Place, 'format' | 'section'>): Place {
  const point = pointAt(root, range.startContainer, range.startOffset);
  const start = indexOf(root, point);
  const words = root.textContent
    .slice(start, start + 5 * WORDS_LENGTH)
    .trim()
    .replace(/\s+/g, ' ');
  const text = [...words].slice(0, WORDS_LENGTH).join('').slice(0, MAX_PLACE_TEXT_LENGTH);
  return { ...where, ...point, text: text || undefined };
}

/** Matches these words however they are spaced: copies differ in that, and a PDF's lines end without a space. */
export function wordsPattern(words: string): RegExp {
  const escaped = words.trim().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(escaped.replace(/\s+/g, '\\s*'), 'g');
}

/** Where the place's words are, nearest to where they were. Null if this text does not have them. */
export function findPlace(root: Element, place: Place): { index: number; hasMoved: boolean } | null {
  const index = indexOf(root, place);
  if (!place.text) return { index, hasMoved: false };
  const text = root.textContent;
  const words = wordsPattern(place.text);
  if (
    text
      .slice(index)
      .trimStart()
      .search(new RegExp(`^${words.source}`)) === 0
  )
    return { index, hasMoved: false };
  const [nearest] = Array.from(text.matchAll(words), (match) => match.index).sort(
    (a, b) => Math.abs(a - index) - Math.abs(b - index),
  );
  return nearest === undefined ? null : { index: nearest, hasMoved: true };
}

/** What to bring into view for a place. */
export function anchorAt(root: Element, place: Place): Range | Element | null {
  const found = findPlace(root, place);
  if (!found) return null;
  if (!found.hasMoved && !place.offset) return elementAt(root, place.path);
  // A space at the end of a line is nowhere on the page.
  const start = found.index + Math.max(0, root.textContent.slice(found.index).search(/\S/));
  return rangeOf(root, start, start + 1);
}

export function elementNamed(root: Element, anchor: string | undefined): Element | null {
  if (!anchor) return null;
  return root.ownerDocument.getElementById(anchor) ?? root.querySelector(`a[name="${CSS.escape(anchor)}"]`);
}

export function isWithin(root: Element, visible: Range, place: Place): boolean {
  const index = findPlace(root, place)?.index ?? -1;
  const start = textBefore(root, visible.startContainer, visible.startOffset);
  const end = textBefore(root, visible.endContainer, visible.endOffset);
  // Pages of pictures alone have no text to tell them apart.
  if (start === end) return index === start && visible.intersectsNode(elementAt(root, place.path));
  return index >= start && index < end;
}
