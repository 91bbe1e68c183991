import type app from './locales/en/app.json';
import type bot from './locales/en/bot.json';
import type curated from './locales/en/curated.json';
import type delivery from './locales/en/delivery.json';
import type reader from './locales/en/reader.json';
import type devices from './locales/en/devices.json';
import type access from './locales/en/access.json';
import type inbox from './locales/en/inbox.json';
import type owner from './locales/en/owner.json';
import type panel from './locales/en/panel.json';
import type reading from './locales/en/reading.json';
import type wishes from './locales/en/wishes.json';
import type { BackendModule, InitOptions } from 'i18next';
import { DEFAULT_LOCALE } from './locale';

/** The English catalogues define the keys. Every message is plain text, never markup. */
interface Catalogues {
  /** The reader's pages of the Mini App. */
  app: typeof app;
  /** The bot's answers to readers. */
  bot: typeof bot;
  /** Readers' and groups' lists, the book of the month and the weekly post. */
  curated: typeof curated;
  /** Captions, progress and reasons for failure. */
  delivery: typeof delivery;
  /** OPDS, the e-ink page, e-mail, follows and the inbox. */
  devices: typeof devices;
  /** The page on which a book is read. */
  reader: typeof reader;
  /** Asking for access, invites and groups. */
  access: typeof access;
  /** Admins' commands and alerts. */
  owner: typeof owner;
  /** Shelves, ratings, notes and progress sync, in the chat and the Mini App. */
  reading: typeof reading;
  /** Adding books, and editing those that were added. */
  inbox: typeof inbox;
  /** The admin panel. */
  panel: typeof panel;
  /** Asking for a book, and the admins' queue of wishes. */
  wishes: typeof wishes;
}
export type Namespace = keyof Catalogues;

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: Catalogues;
    defaultNS: 'app';
  }
}

/** Loads each catalogue on first use, as a chunk of its own. */
export const catalogueLoader: BackendModule = {
  type: 'backend',
  init: () => undefined,
  read(locale, namespace, done) {
    import(`./locales/${locale}/${namespace}.json`).then(
      (catalogue: { default: object }) => done(null, catalogue.default),
      () => done(null, {}),
    );
  },
};

export const i18nextOptions: InitOptions = {
  fallbackLng: DEFAULT_LOCALE,
  load: 'currentOnly',
  returnEmptyString: false,
  // Whoever shows a message escapes it for that medium.
  interpolation: { escapeValue: false },
};
