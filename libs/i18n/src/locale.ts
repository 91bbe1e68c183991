export const LOCALES = ['en', 'es'] as const;
export type Locale = (typeof LOCALES)[number];

export const DEFAULT_LOCALE: Locale = 'en';

/** The catalogue that serves a language tag such as `es-419`, if there is one. */
export function matchLocale(tag: string | null | undefined): Locale | undefined {
  const language = tag?.toLowerCase().split(/[-_]/)[0];
  return LOCALES.find((locale) => locale === language);
}

/** The first of the wishes, most important first, that has a catalogue; otherwise English. */
export function resolveLocale(...wishes: (string | null | undefined)[]): Locale {
  return wishes.map(matchLocale).find(Boolean) ?? DEFAULT_LOCALE;
}
