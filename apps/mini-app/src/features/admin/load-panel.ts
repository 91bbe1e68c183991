import i18next from 'i18next';
import type { ComponentType } from 'react';
import { AdminPanel } from './admin-panel';

/** The panel, once its words have arrived. It shares some with the bot's own screens for admins. */
export async function loadPanel(): Promise<ComponentType> {
  await i18next.loadNamespaces(['panel', 'door', 'owner']);
  return AdminPanel;
}
