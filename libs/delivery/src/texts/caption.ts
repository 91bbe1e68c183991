import type { Book } from '@anaquel/catalog';
import { type Locale, type Translator, translator } from '@anaquel/i18n';
import { cut } from './cut';

/** Three such fields and their wording stay within Telegram's 1,024. */
const MAX_FIELD = 300;

/** `Dune, book 2`. */
export function seriesLine({ name, index }: NonNullable<Book['series']>, t: Translator<'delivery'>): string {
  const series = cut(name, MAX_FIELD);
  return index === null ? series : t('caption.series', { series, index });
}

/** Plain text to go under a book's file. */
export async function bookCaption({ title, authors, series }: Book, locale: Locale): Promise<string> {
  const t = await translator(locale, 'delivery');
  const lines = [cut(title, MAX_FIELD)];
  if (authors.length > 0) {
    lines.push(t('caption.authors', { authors: cut(authors.map(({ name }) => name).join(', '), MAX_FIELD) }));
  }
  if (series) lines.push(seriesLine(series, t));
  return lines.join('\n');
}
