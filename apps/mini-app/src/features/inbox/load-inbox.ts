import i18next from 'i18next';
import { lazyPart } from '../../ui/lazy-part';
import { loadStyles } from '../../ui/load-styles';
import type * as Parts from './inbox-parts';
import styles from './inbox.css?url';

/** Most readers may not add books, and never download any of this. */
async function load(): Promise<typeof Parts> {
  return (
    await Promise.all([import('./inbox-parts'), loadStyles(styles), i18next.loadNamespaces('inbox')])
  )[0];
}

export const AddPage = lazyPart(async () => (await load()).AddPage);
export const AddBooksRow = lazyPart(async () => (await load()).AddBooksRow, null);
export const EditButton = lazyPart(async () => (await load()).EditButton, null);
