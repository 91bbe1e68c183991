import { catalogueLoader, i18nextOptions, resolveLocale } from '@anaquel/i18n';
import type { Me } from '@anaquel/contracts';
import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { host } from '../host/current-host';
import { stored } from '../host/stored';

const i18n = i18next.use(catalogueLoader).use(initReactI18next);

/** The language of the last visit, so that its catalogue can load while `/api/me` is on its way. */
const lastLocale = stored('localStorage', 'locale');

export async function startLanguage(): Promise<void> {
  i18n.on('languageChanged', (locale) => {
    Object.assign(document.documentElement, { lang: locale, dir: i18n.dir(locale) });
  });
  const lng = resolveLocale(lastLocale.read(), ...host.languages);
  await i18n.init({ ...i18nextOptions, lng, ns: 'app', defaultNS: 'app' });
}

export function followLanguageOf(me: Me): void {
  const locale = resolveLocale(me.language, ...host.languages, me.locale);
  lastLocale.write(locale);
  if (locale !== i18n.language) void i18n.changeLanguage(locale);
}
