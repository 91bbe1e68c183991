import { formatPercent, type Locale, type Translator } from '@anaquel/i18n';
import type { ReadingState } from '@anaquel/shelves';

const DATES = { want: ['wantedAt'], reading: ['startedAt'], read: ['startedAt', 'finishedAt'] } as const;

/** How far a reader is in a book, and since when. */
export function standingFacts(state: ReadingState, t: Translator<'reading'>, locale: Locale): string[] {
  const { status, progress } = state;
  const dates = (status ? DATES[status] : []).flatMap((name) => {
    const date = state[name] === null ? null : new Date(state[name]);
    return date ? `${t(`dates.${name}`)} ${date.toLocaleDateString(locale, { dateStyle: 'medium' })}` : [];
  });
  const isMidway = status === 'reading' && progress > 0;
  return isMidway ? [t('progress', { percent: formatPercent(progress, locale) }), ...dates] : dates;
}
