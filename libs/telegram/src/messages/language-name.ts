import type { Locale } from '@anaquel/i18n';

const names = new Map<Locale, Intl.DisplayNames>();

/** A language's name in another, capitalized as a label. */
export function languageName(language: string, locale: Locale): string {
  let inLocale = names.get(locale);
  if (!inLocale) names.set(locale, (inLocale = new Intl.DisplayNames(locale, { type: 'language' })));
  return (inLocale.of(language) ?? language).replace(/^./u, (initial) => initial.toLocaleUpperCase(locale));
}
