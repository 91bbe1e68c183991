import type { i18n, TFunction } from 'i18next';
import { catalogueLoader, i18nextOptions, type Namespace } from './catalogues';
import type { Locale } from './locale';

export type Translator<Name extends Namespace> = TFunction<Name>;

let started: Promise<i18n> | undefined;
const translators = new Map<string, Promise<unknown>>();

async function startI18next(): Promise<i18n> {
  const { createInstance } = await import('i18next');
  const instance = createInstance().use(catalogueLoader);
  await instance.init({ ...i18nextOptions, ns: [] });
  return instance;
}

async function loadTranslator<Name extends Namespace>(locale: Locale, name: Name): Promise<unknown> {
  const instance = await (started ??= startI18next());
  await instance.reloadResources([locale, 'en'], [name]);
  return instance.getFixedT(locale, name);
}

/** The server's way to a message: `(await translator('es', 'bot'))('some.key')`. */
export function translator<Name extends Namespace>(locale: Locale, name: Name): Promise<Translator<Name>> {
  const key = `${locale}/${name}`;
  if (!translators.has(key)) translators.set(key, loadTranslator(locale, name));
  return translators.get(key) as Promise<Translator<Name>>;
}
