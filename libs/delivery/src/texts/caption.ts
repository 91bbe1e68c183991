import type { Book } from '@anaquel/catalog';
import { type Locale, translator } from '@anaquel/i18n';
import { cut } from './cut';

/** Three such fields and their wording stay within Telegram's 1,024. */
const MAX_FIELD = 300;

/** Plain text to go under a book's file. */
export async function bookCaption({ title, authors, series }: Book, locale: Locale): Promise<string> {
  const t = await translator(locale, 'delivery');
  const lines = [cut(title, MAX_FIELD)];
  if (authors.length > 0) {
    lines.push(t('caption.authors', { authors: cut(authors.map(({ name }) => name).join(', '), MAX_FIELD) }));
  }
  if (series) {
    const name = cut(series.name, MAX_FIELD);
    lines.push(series.index === null ? name : t('caption.series', { series: name, index: series.index }));
  }
  return lines.join('\n');
}
