// prettier-ignore
export const LOCALES = [
  'en', 'es', 'ar', 'bg', 'cs', 'da', 'de', 'el', 'fa', 'fi', 'fr', 'hi', 'hr', 'hu', 'id', 'it',
  'ja', 'ko', 'lt', 'nl', 'no', 'pl', 'pt', 'ro', 'ru', 'sv', 'th', 'tr', 'uk', 'vi', 'zh-Hans', 'zh-Hant',
] as const;
export type Locale = (typeof LOCALES)[number];

export const DEFAULT_LOCALE: Locale = 'en';

const RIGHT_TO_LEFT = ['ar', 'fa'];

/** Tags that another tag's catalogue serves. `in` is the retired code that Android still sends. */
const SERVED_BY = new Map([
  ['nb', 'no'],
  ['nn', 'no'],
  ['in', 'id'],
]);

/** Traditional characters are the rule in Taiwan, Hong Kong and Macao, unless the tag names a script. */
function chineseCatalogue(subtags: string[]): string {
  const isTraditional =
    !subtags.includes('hans') && subtags.some((subtag) => /^(hant|tw|hk|mo)$/.test(subtag));
  return isTraditional ? 'zh-Hant' : 'zh-Hans';
}

/** The catalogue that serves a language tag such as `es-419`, if there is one. */
export function matchLocale(tag: string | null | undefined): Locale | undefined {
  const [language = '', ...subtags] = tag?.toLowerCase().split(/[-_]/) ?? [];
  const wanted = language === 'zh' ? chineseCatalogue(subtags) : (SERVED_BY.get(language) ?? language);
  return LOCALES.find((locale) => locale === wanted);
}

/** The first of the wishes, most important first, that has a catalogue; otherwise English. */
export function resolveLocale(...wishes: (string | null | undefined)[]): Locale {
  return wishes.map(matchLocale).find(Boolean) ?? DEFAULT_LOCALE;
}

export function textDirection(locale: Locale): 'ltr' | 'rtl' {
  return RIGHT_TO_LEFT.includes(locale) ? 'rtl' : 'ltr';
}
