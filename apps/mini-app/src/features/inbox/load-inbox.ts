import { lazyPart, withWords } from '../../ui/lazy-part';
import { withStyles } from '../../ui/with-styles';
import type * as Parts from './inbox-parts';
import styles from './inbox.css?url';

/** Most readers may not add books, and never download any of this. */
function load(): Promise<typeof Parts> {
  return withWords(withStyles(import('./inbox-parts'), styles), 'inbox');
}

export const AddPage = lazyPart(async () => (await load()).AddPage);
export const AddBooksRow = lazyPart(async () => (await load()).AddBooksRow, null);
export const EditButton = lazyPart(async () => (await load()).EditButton, null);
