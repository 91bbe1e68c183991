import type { BookParts, Chapter } from '@anaquel/contracts';
import { elementNamed } from './places';

/** Characters a minute: about 230 words, or their like in scripts where a character says more. */
const [PACE, DENSE_PACE] = [1300, 450];

type Book = Pick<BookParts, 'sections' | 'chapters'>;

function sizeOf(sections: Book['sections']): number {
  return sections.reduce((sum, { size }) => sum + size, 0);
}

export function progressAt({ sections }: Book, section: number, fraction: number): number {
  return (sizeOf(sections.slice(0, section)) + fraction * (sections[section]?.size ?? 0)) / sizeOf(sections);
}

export function sectionAt({ sections }: Book, progress: number): { section: number; fraction: number } {
  let left = Math.min(progress, 1 - 1e-9) * sizeOf(sections);
  for (const [section, { size }] of sections.entries()) {
    if (left < size) return { section, fraction: left / size };
    left -= size;
  }
  return { section: 0, fraction: 0 };
}

/** The chapter on the page, and how long it takes to read from the page's start to the next. */
export function chapterAt(
  { sections, chapters }: Book,
  section: number,
  body: Element,
  visible: Range,
): { chapter: Chapter | undefined; minutesLeft: number } {
  function isAhead(chapter: Chapter): boolean {
    const heading = chapter.section === section && elementNamed(body, chapter.anchor);
    return heading ? visible.comparePoint(heading, 0) > 0 : chapter.section > section;
  }
  const inOrder = [...chapters].sort((a, b) => a.section - b.section);
  const next = inOrder.find(isAhead);
  const rest = visible.cloneRange();
  const end = next?.section === section && elementNamed(body, next.anchor);
  if (end) rest.setEndBefore(end);
  else rest.setEnd(body, body.childNodes.length);
  // Sections that are not here are taken to hold as much text for their size as this one.
  const later = chapters.length > 0 ? sizeOf(sections.slice(section + 1, next?.section)) : 0;
  const density = Math.min(1, Math.max(0.3, body.textContent.length / (sections[section]?.size || 1)));
  const pace = /^(?:zh|ja|ko)/.test(body.ownerDocument.documentElement.lang) ? DENSE_PACE : PACE;
  return {
    chapter: inOrder[(next ? inOrder.indexOf(next) : inOrder.length) - 1],
    minutesLeft: Math.ceil((rest.toString().length + later * density) / pace),
  };
}
