import type { BookItem } from '@anaquel/contracts';
import { languageName, LOCALES } from '@anaquel/i18n';
import type { TFunction } from 'i18next';
import type { Choice } from './select';

const SHOWN_AUTHORS = 3;

/** The first few authors. A catalogue's names may be in any script, so they take no conjunction. */
export function authorLine({ authors }: BookItem): string {
  const names = authors.slice(0, SHOWN_AUTHORS).map(({ name }) => name);
  return names.join(', ') + (authors.length > SHOWN_AUTHORS ? '…' : '');
}

/** "Book 1001": a volume's number is a name, so its digits are not grouped. */
export function volumeName({ series }: BookItem, t: TFunction): string {
  return typeof series?.index === 'number'
    ? t('book.number', { number: series.index, useGrouping: false })
    : '';
}

export function languageNames(tags: string[], locale: string): string {
  return tags.map((tag) => languageName(tag, locale)).join(', ');
}

/** Each language under its own name. */
export function localeChoices(): Choice[] {
  return LOCALES.map((value) => ({ value, text: languageName(value, value) }));
}

export function formatChoices(formats: string[] = []): Choice[] {
  return formats.map((value) => ({ value, text: value.toUpperCase() }));
}
