import { hash } from 'node:crypto';

/** The most that may stand before a name's last dot. */
export interface NameLimit {
  max: number;
  lengthOf: (text: string) => number;
}

/** Within every file system's 255 bytes, with room for an extension and a browser's " (1).crdownload". */
const ON_DISK: NameLimit = { max: 220, lengthOf: (text) => Buffer.byteLength(text) };
export const IN_TELEGRAM: NameLimit = { max: 64, lengthOf: (text) => text.length };

/** A word with the space after it. Where words have no spaces, or no end, a few characters stand for one. */
const WORD = /(?:\p{Ideographic}|[^ \p{Ideographic}]{1,20}) ?/gu;
const NUMBER = /\d|^\W*[IVXLC]+\W*$/;

interface NamedBook {
  id: string;
  title: string;
  authors: { name: string }[];
}

/** Without what Windows forbids, or what would turn the name's direction. */
function clean(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\s<>:"/\\|?*]+/gu, ' ')
    .replace(/^[. ]+/, '')
    .trimEnd();
}

/** Leaves whole words out until it fits. The first word, numbers and the end are the last to go. */
function shorten(text: string, fits: (shorter: string) => boolean): string {
  if (fits(text)) return text;
  const words = text.slice(0, 1000).match(WORD) ?? [];
  const kept = new Set<number>();
  const spell = (): string =>
    words
      .map((word, index) => (kept.has(index) ? word : '\0'))
      .join('')
      .replace(/^\0+|[ ,;.]*\0+$/g, '')
      .replace(/[ ,;.]*\0+/g, '... ');
  const keep = (...indexes: number[]): boolean => {
    const added = indexes.filter((index) => !kept.has(index) && kept.add(index));
    if (fits(spell())) return true;
    for (const index of added) kept.delete(index);
    return false;
  };

  keep(0);
  // The word before a number says what it counts. Of a title full of them, the first two and the last.
  const numbers = [...words.keys()].filter((index) => NUMBER.test(words[index] ?? ''));
  for (const index of [...numbers.slice(0, 2), ...numbers.slice(-1)]) keep(index);
  for (const index of [...kept]) keep(index - 1);
  let [start, end] = [1, words.length - 1];
  for (let grew = true; grew && start <= end;) {
    grew = false;
    for (const isEnd of [false, false, true]) {
      if (!keep(isEnd ? end : start)) continue;
      if (isEnd) end--;
      else start++;
      grew = true;
    }
  }
  return spell();
}

/** `Title - Author.epub`, from the metadata, since names on disk are often shortened to ASCII. */
export function fileNameOf(book: NamedBook, format: string, { max, lengthOf }: NameLimit = ON_DISK): string {
  // A Kobo takes a KEPUB only under this name.
  const extension = format === 'kepub' ? 'kepub.epub' : clean(format);
  const room = max - (extension.lastIndexOf('.') + 1);
  const title = clean(book.title) || book.id;
  const author = clean(book.authors[0]?.name ?? '');
  const join = (...parts: string[]): string =>
    parts
      .filter(Boolean)
      .join(' - ')
      .replace(/(?<![. ])[. ]+$/, '');

  let stem = join(title, author);
  if (lengthOf(stem) > room) {
    // Two names may differ only in what is left out, so a few characters stand for the whole.
    const mark = ` ~${parseInt(hash('sha1', stem).slice(0, 8), 16).toString(36).slice(-3)}`;
    const left = room - mark.length;
    const fits = (text: string): boolean => lengthOf(text) <= Math.max(left / 3, left - lengthOf(title) - 3);
    const surname = author.includes(',') ? author.split(',')[0] : author.split(' ').at(-1);
    const byline = fits(author) ? author : shorten(surname ?? '', fits);
    stem = join(shorten(title, (text) => lengthOf(join(text, byline)) <= left) || book.id, byline) + mark;
  }
  return `${stem.replace(/^[. ]+/, '')}.${extension}`;
}
