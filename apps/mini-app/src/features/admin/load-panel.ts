import i18next from 'i18next';
import type { ComponentType } from 'react';
import { loadStyles } from '../../ui/load-styles';
import { AdminPanel } from './admin-panel';
import { NAMESPACES } from './parts/words';
import styles from './styles/index.css?url';

/** The panel, once its words and styles have arrived. */
export async function loadPanel(): Promise<ComponentType> {
  await Promise.all([loadStyles(styles), i18next.loadNamespaces(NAMESPACES)]);
  return AdminPanel;
}
