import type { Chapter } from '@anaquel/contracts';
import type { BookView } from './book-view';
import { elementNamed } from './places';

const NOTE_SIGN = /^[[({]?(?:\d{1,4}|[*†‡§]{1,3}|[a-z])[\])}]?$/i;
const MAX_NOTE = 5000;
/** These are left out of the page. */
const FOOTNOTE = /footnote/;
const BLOCKS = 'p, li, dd, div, aside, section, blockquote, td';

export type Destination = Pick<Chapter, 'section' | 'anchor'>;
export type Link = { url: string } | { destination: Destination; note?: string[]; isOnlyInPlace?: boolean };

function typeOf(element: Element): string {
  return `${element.getAttribute('epub:type')} ${element.getAttribute('role')}`;
}

/** Older books mark a note only by its look: a raised or bracketed sign. */
function leadsToNote(link: HTMLElement | SVGElement): boolean {
  if (/backlink/.test(typeOf(link))) return false;
  if (/noteref|glossref/.test(typeOf(link))) return true;
  const sign = link.textContent.trim();
  const isRaised =
    Boolean(link.closest('sup') ?? link.querySelector('sup')) ||
    getComputedStyle(link).verticalAlign !== 'baseline';
  // A sign that begins its paragraph is the note's own way back.
  const isFirst = link.closest(BLOCKS)?.textContent.trim().startsWith(sign);
  return NOTE_SIGN.test(sign) && (isRaised || /\W/.test(sign)) && !isFirst;
}

function paragraphsOf(target: Element, maxLength: number): string[] {
  let note: Element | null = target.closest(`${BLOCKS}, h1, h2, h3, h4, h5, h6`) ?? target;
  // The target may be only the note's number, with its text beside it.
  while (note && note.textContent.trim().replace(/[.:]$/, '').replace(NOTE_SIGN, '') === '')
    note = note.nextElementSibling;
  if (!note || note.textContent.length > maxLength) return [];
  const copy = note.cloneNode(true) as Element;
  for (const block of copy.querySelectorAll(`${BLOCKS}, br, h1, h2, h3, h4, h5, h6`)) block.after('\u2029');
  for (const link of copy.querySelectorAll('a')) if (/backlink/.test(typeOf(link))) link.remove();
  return copy.textContent
    .split('\u2029')
    .map((text) => text.trim())
    .filter(Boolean);
}

/** Where a link leads and, if that is a note, its text. */
export async function readLink(
  view: BookView,
  link: HTMLElement | SVGElement,
  shownSection?: number,
): Promise<Link> {
  const to = link.dataset['readerLink'] ?? '';
  if (/^https?:/i.test(to)) return { url: to };
  const [section, anchor] = to.split('#');
  const destination = { section: Number(section), anchor };
  if (!anchor || !view.textOf || !leadsToNote(link)) return { destination };
  const body =
    destination.section === shownSection ? link.ownerDocument.body : await view.textOf(destination.section);
  const target = elementNamed(body, anchor);
  const aside = target?.closest('aside');
  const isOnlyInPlace = Boolean(aside && FOOTNOTE.test(typeOf(aside)));
  const note = target
    ? paragraphsOf((isOnlyInPlace && aside) || target, isOnlyInPlace ? Infinity : MAX_NOTE)
    : [];
  return { destination, note: note.length > 0 ? note : undefined, isOnlyInPlace };
}
