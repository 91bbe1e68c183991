import { formatPercent } from '@anaquel/i18n';
import i18next from 'i18next';
import type { Spot } from './views/book-view';

/** A page's number where pages are fixed, and otherwise how far into the book. */
export function spotName({ place, progress }: Spot, pages: number | undefined): string {
  return pages && place
    ? i18next.t('reader:bar.page', { page: place.section + 1, pages })
    : formatPercent(progress, i18next.language);
}
