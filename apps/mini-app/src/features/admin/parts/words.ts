import { formatSize } from '@anaquel/i18n';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';

/** The panel shares words with the bot's own screens for admins. */
export const NAMESPACES = ['panel', 'access', 'owner', 'wishes', 'app'] as const;

export interface Words {
  t: TFunction<typeof NAMESPACES>;
  locale: string;
  number: (value: number) => string;
  percent: (fraction: number) => string;
  size: (bytes: number) => string;
  span: (value: number, unit: 'millisecond' | 'second') => string;
  /** For a date with no time, such as `2027-01-02`. */
  day: (date: string) => string;
  /** An instant's date where the admin is. */
  date: (instant: string) => string;
  moment: (instant: string) => string;
}

export function useWords(): Words {
  const { t, i18n } = useTranslation(NAMESPACES);
  const locale = i18n.language;
  return {
    t,
    locale,
    number: (value) => value.toLocaleString(locale),
    percent: (fraction) => fraction.toLocaleString(locale, { style: 'percent' }),
    size: (bytes) => formatSize(bytes, locale),
    span: (value, unit) =>
      value.toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: value < 10 ? 1 : 0 }),
    day: (date) =>
      new Date(date).toLocaleDateString(locale, { day: 'numeric', month: 'short', timeZone: 'UTC' }),
    date: (instant) => new Date(instant).toLocaleDateString(locale, { dateStyle: 'medium' }),
    moment: (instant) =>
      new Date(instant).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' }),
  };
}

/** Short facts on one line, without those that do not apply. */
export function dotted(...facts: (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}
