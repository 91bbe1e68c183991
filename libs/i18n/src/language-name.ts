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
