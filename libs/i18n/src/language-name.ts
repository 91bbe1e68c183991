import { type Locale, matchLocale } from './locale';

const names = new Map<string, Intl.DisplayNames>();

/** `pt` for `pt-BR`. */
export function baseLanguage(language: string): string {
  return language.replace(/-.*/, '');
}

/** A language's name in another, capitalized as a label. What is no language tag stays as it is. */
export function languageName(language: string, locale: string): string {
  let inLocale = names.get(locale);
  if (!inLocale) names.set(locale, (inLocale = new Intl.DisplayNames(locale, { type: 'language' })));
  try {
    return (inLocale.of(language) ?? language).replace(/^./u, (initial) => initial.toLocaleUpperCase(locale));
  } catch {
    return language;
  }
}

/** Null for the reader's own language, which goes without saying. */
export function foreignLanguageName(language: string | null, locale: Locale): string | null {
  return language && matchLocale(language) !== locale ? languageName(language, locale) : null;
}
