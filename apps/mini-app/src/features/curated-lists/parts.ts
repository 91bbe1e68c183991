import { lazyPart, withWords } from '../../ui/lazy-part';
import { withStyles } from '../../ui/with-styles';
import styles from './curated-lists.css?url';

function ready<Code>(code: Promise<Code>): Promise<Code> {
  return withWords(withStyles(code, styles), 'curated');
}

export const AllLists = lazyPart(async () => (await ready(import('./all-lists'))).AllLists);
export const ListPage = lazyPart(async () => (await ready(import('./list-page'))).ListPage);
export const ListChooser = lazyPart(async () => (await ready(import('./list-chooser'))).ListChooser);
