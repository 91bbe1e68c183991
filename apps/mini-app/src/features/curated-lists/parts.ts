import i18next from 'i18next';
import { lazyPart } from '../../ui/lazy-part';
import { loadStyles } from '../../ui/load-styles';
import styles from './curated-lists.css?url';

let stylesLoaded: Promise<unknown> | undefined;

/** Some code, once the feature's words and styles have arrived too. */
async function ready<Code>(code: Promise<Code>): Promise<Code> {
  await Promise.all([code, (stylesLoaded ??= loadStyles(styles)), i18next.loadNamespaces('curated')]);
  return code;
}

export const AllLists = lazyPart(async () => (await ready(import('./all-lists'))).AllLists);
export const ListPage = lazyPart(async () => (await ready(import('./list-page'))).ListPage);
export const ListChooser = lazyPart(async () => (await ready(import('./list-chooser'))).ListChooser);
