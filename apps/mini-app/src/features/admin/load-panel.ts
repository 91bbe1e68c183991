import type { ComponentType } from 'react';
import { withWords } from '../../ui/lazy-part';
import { withStyles } from '../../ui/with-styles';
import { AdminPanel } from './admin-panel';
import { NAMESPACES } from './parts/words';
import styles from './styles/index.css?url';

/** The panel, once its words and styles have arrived. */
export function loadPanel(): Promise<ComponentType> {
  return withWords(withStyles(Promise.resolve(AdminPanel), styles), ...NAMESPACES);
}
