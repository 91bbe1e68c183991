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
  'following',
  'kindle',
  'kobo',
  'opds',
  'settings',
  'web',
  'forget',
  'help',
] as const;

type Name = (typeof MENU_ORDER)[number];

export function menuPlace(name: Name): number {
  return MENU_ORDER.indexOf(name);
}

/** Puts a reader's command in the menus and in `/help`. */
export function listed(
  name: Exclude<Name, 'following' | 'kindle' | 'kobo' | 'opds'>,
  chats: Chats,
): CommandOptions {
  return { chats, order: menuPlace(name), description: phrase('bot', (t) => t(`commands.${name}`)) };
}
