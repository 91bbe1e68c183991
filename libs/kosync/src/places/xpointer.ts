import { MAX_PATH_LENGTH } from '@anaquel/contracts';

/** An element of a book. A FictionBook is one section, and its paths start at the root. */
export interface Position {
  section: number;
  /** With every index written, as in `/div[1]/p[12]`. Empty for the section's start. */
  path: string;
}

const EPUB_START = /^\/body(?:\[1\])?\/DocFragment(?:\[([1-9]\d{0,5})\])?(?:\/body(?:\[1\])?)?(?=[/.]|$)/;
const STEP = /^([a-z][\w-]*)(?:\[([1-9]\d*)\])?(?:\.\d+)?$/i;
/** Elements that KOReader's engine adds for layout. Older versions write them, and no file has them. */
const BOXES = /^(?:autoBoxing|\w+Box|pseudoElem)$/;

function pathOf(steps: string): string {
  let path = '';
  for (const step of steps.split('/').slice(1)) {
    const [, name, index = 1] = STEP.exec(step) ?? [];
    if (!name || BOXES.test(name) || path.length + step.length + 4 > MAX_PATH_LENGTH) break;
    path += `/${name}[${index}]`;
  }
  return path;
}

/** The element that one of KOReader's XPointers is in, such as `/body/DocFragment[4]/body/p[12]/text().37`. */
export function parseXPointer(pointer: string): Position | null {
  if (pointer.startsWith('/FictionBook')) return { section: 0, path: pathOf(pointer) };
  const start = EPUB_START.exec(pointer);
  return start && { section: Number(start[1] ?? 1) - 1, path: pathOf(pointer.slice(start[0].length)) };
}

export function toXPointer({ section, path }: Position): string {
  return path.startsWith('/FictionBook') ? path : `/body/DocFragment[${section + 1}]/body${pathOf(path)}`;
}
