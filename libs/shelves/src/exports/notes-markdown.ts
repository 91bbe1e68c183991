import type { Book } from '@anaquel/catalog';
import type { Mark } from '@anaquel/contracts';
import { formatPercent, type Locale, translator } from '@anaquel/i18n';

/** So that a book's words, and a reader's, stay words wherever the file is shown. */
function escaped(text: string): string {
  return text
    .trim()
    .replace(/[\\`*_[\]<>|~]|&(?=#?\w+;)/g, '\\$&')
    .replace(/^[ \t]*([#+=-])/gm, '\\$1');
}

function oneLine(text: string): string {
  return escaped(text.replace(/\s+/g, ' '));
}

/** A book's marks under their chapters' names. */
export async function notesMarkdown(book: Book, marks: Mark[], locale: Locale): Promise<string> {
  const t = await translator(locale, 'reading');
  const blocks = marks.flatMap(({ kind, chapter, text, note, progress }, index) => [
    chapter && chapter !== marks[index - 1]?.chapter && `## ${oneLine(chapter)}`,
    `*${t(`notes.${kind}`)} · ${formatPercent(progress, locale)}*`,
    text.trim() && escaped(text).replace(/^/gm, '> '),
    note && escaped(note),
  ]);
  const authors = oneLine(book.authors.map(({ name }) => name).join(', '));
  return `${[`# ${oneLine(book.title)}`, authors, ...blocks].filter(Boolean).join('\n\n')}\n`;
}
