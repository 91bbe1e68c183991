import type { BookView, Passage } from './book-view';
import { placeAt, pointAt, rangeOf, wordsPattern } from './places';

const CONTEXT = 50;
const FETCHED_AHEAD = 4;

export interface Hit extends Passage {
  before: string;
  after: string;
}

/** Without case, accents or curly quotes, and exactly as long, so that positions still hold. */
function fold(text: string): string {
  return text.replace(/[^\0-@[-~]/g, (letter) => {
    const plain = letter
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize()
      .toLowerCase();
    return plain.length === 1 ? plain.replace(/[‘’]/, "'").replace(/[“”]/, '"') : letter;
  });
}

/** Each match, in the book's order. */
export async function* searchBook(
  view: BookView,
  format: string,
  query: string,
  signal: AbortSignal,
): AsyncGenerator<Hit> {
  const { textOf, sectionCount } = view;
  const pattern = wordsPattern(fold(query));
  for (let first = 0; textOf && first < sectionCount && !signal.aborted; first += FETCHED_AHEAD) {
    const count = Math.min(FETCHED_AHEAD, sectionCount - first);
    const roots = await Promise.all(Array.from({ length: count }, (_, index) => textOf(first + index)));
    for (const [index, root] of roots.entries()) {
      const [section, text] = [first + index, root.textContent];
      for (const match of fold(text).matchAll(pattern)) {
        const [start, end] = [match.index, match.index + match[0].length];
        const range = rangeOf(root, start, end);
        yield {
          place: placeAt(root, range, { format, section }),
          end: pointAt(root, range.endContainer, range.endOffset),
          progress: view.progressAt(section, start / text.length),
          before: text
            .slice(Math.max(0, start - CONTEXT), start)
            .replace(/^\S{0,15}\s/, start > CONTEXT ? '…' : '$&'),
          text: text.slice(start, end),
          after: text.slice(end, end + 2 * CONTEXT),
        };
      }
    }
  }
}
