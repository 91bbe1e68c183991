import { type CommandOptions, phrase } from '../handling/decorators';
import type { Chats } from '../handling/gate';

const MENU_ORDER = [
  'search',
  'author',
  'series',
  'new',
  'random',
  'favorites',
  'history',
  'settings',
  'web',
  'forget',
  'help',
] as const;

/** Puts a reader's command in the menus and in `/help`. */
export function listed(name: (typeof MENU_ORDER)[number], chats: Chats): CommandOptions {
  return { chats, order: MENU_ORDER.indexOf(name), description: phrase('bot', (t) => t(`commands.${name}`)) };
}
