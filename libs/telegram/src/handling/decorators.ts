import { type Locale, type Namespace, translator, type Translator } from '@anaquel/i18n';
import type { Settings } from '@anaquel/platform';
import { Reflector } from '@nestjs/core';

/** Keeps a handler, or all those of a class, to one kind of chat. */
export const OnlyIn = Reflector.createDecorator<'private' | 'group'>();

/** Lets in people whom an admin has blocked. The handler must also be `@Access('open')`. */
export const EvenIfBlocked = Reflector.createDecorator<void, true>({ transform: () => true });

/** For what Telegram itself reports, which is true whoever caused it. The context then has no caller. */
export const Unguarded = Reflector.createDecorator<void, true>({ transform: () => true });

export interface MenuEntry {
  describe(locale: Locale): Promise<string>;
  /** It is listed only when this setting is set. */
  needs?: keyof Settings;
}

export const MENU_ENTRY = Reflector.createDecorator<MenuEntry>();

/** Lists a `@Command` in the menus and in `/help`, for those who may use it. */
export function InMenu<Name extends Namespace>(
  namespace: Name,
  description: (t: Translator<Name>) => string,
  { needs }: Pick<MenuEntry, 'needs'> = {},
): MethodDecorator {
  return MENU_ENTRY({ describe: async (locale) => description(await translator(locale, namespace)), needs });
}
