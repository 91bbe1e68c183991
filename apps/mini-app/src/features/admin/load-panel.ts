import i18next from 'i18next';
import type { ComponentType } from 'react';
import { AdminPanel } from './admin-panel';
import { NAMESPACES } from './parts/words';
// As text, because an ordinary import would join the stylesheet that every reader downloads.
import css from './styles/index.css?inline';

/** The panel, once its words have arrived. */
export async function loadPanel(): Promise<ComponentType> {
  const styles = new CSSStyleSheet();
  await Promise.all([styles.replace(css), i18next.loadNamespaces(NAMESPACES)]);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, styles];
  return AdminPanel;
}
