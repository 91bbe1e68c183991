import i18next from 'i18next';
import type { Spot } from './views/book-view';

export function percent(progress: number): string {
  return new Intl.NumberFormat(i18next.language, { style: 'percent' }).format(
    Math.floor(progress * 100) / 100,
  );
}

/** A page's number where pages are fixed, and otherwise how far into the book. */
export function spotName({ place, progress }: Spot, pages: number | undefined): string {
  return pages && place
    ? i18next.t('reader:bar.page', { page: place.section + 1, pages })
    : percent(progress);
}
