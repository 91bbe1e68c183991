import type { Me } from '@anaquel/contracts';
import { type Locale, resolveLocale } from '@anaquel/i18n';
import { host } from '../host/current-host';
import { stored } from '../host/stored';

const lastLocale = stored('localStorage', 'locale');

/** The language to load before the server has said who is asking. */
export function likelyLocale(): Locale {
  return resolveLocale(lastLocale.read(), ...host.languages);
}

/** The reader's language, which the next visit will start with. */
export function settleLocale(me: Me): Locale {
  const locale = resolveLocale(me.language, ...host.languages, me.locale);
  lastLocale.write(locale);
  return locale;
}
