import type { Locale } from '@anaquel/i18n';
import { Settings } from '@anaquel/platform';
import { Injectable, type Type } from '@nestjs/common';
import { DiscoveryService, MetadataScanner, Reflector } from '@nestjs/core';
import { type ListenerMetadata, LISTENERS_METADATA, UPDATE_METADATA } from 'nestjs-telegraf';
import type { BotCommand } from 'telegraf/types';
import { ruleOf } from '../handling/bot.guard';
import { MENU_ENTRY, type MenuEntry } from '../handling/decorators';
import type { HandlerRule } from '../handling/update-access';

/** Commands that are not here follow, as their modules declare them. */
const ORDER =
  'search author series subjects new random reading favorites lists newlist month weekly history wish following kindle kobo opds settings web forget help'.split(
    ' ',
  );

interface Audience {
  chats: 'private' | 'group';
  isAdmin: boolean;
}

type ListedCommand = { name: string } & MenuEntry & HandlerRule;

function placeOf({ name }: ListedCommand): number {
  return ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length;
}

/** The commands that any module has marked `@InMenu`. */
@Injectable()
export class CommandList {
  private commands: ListedCommand[] | undefined;

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly scanner: MetadataScanner,
    private readonly reflector: Reflector,
    private readonly settings: Settings,
  ) {}

  for({ chats, isAdmin }: Audience, locale: Locale): Promise<BotCommand[]> {
    this.commands ??= this.discover().sort((a, b) => placeOf(a) - placeOf(b));
    return Promise.all(
      this.commands
        .filter(({ onlyIn = chats, level }) => onlyIn === chats && (isAdmin || level !== 'admin'))
        .map(async (command) => ({ command: command.name, description: await command.describe(locale) })),
    );
  }

  private discover(): ListedCommand[] {
    return this.discovery.getProviders().flatMap(({ metatype: provider }) => {
      if (!provider || !this.reflector.get(UPDATE_METADATA, provider)) return [];
      const methods = provider.prototype as Record<string, () => void>;
      return this.scanner.getAllMethodNames(methods).flatMap((methodName) => {
        const handler = methods[methodName] as () => void;
        const entry = this.reflector.get(MENU_ENTRY, handler) as MenuEntry | undefined;
        if (!entry || (entry.needs && !this.settings[entry.needs])) return [];
        const rule = ruleOf(this.reflector, handler, provider as Type);
        return this.reflector
          .get<ListenerMetadata[]>(LISTENERS_METADATA, handler)
          .filter(({ method }) => method === 'command')
          .map(({ args }) => ({ name: String(args[0]), ...entry, ...rule }));
      });
    });
  }
}
