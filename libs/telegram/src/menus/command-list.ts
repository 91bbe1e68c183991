import type { Locale } from '@anaquel/i18n';
import { type AccessLevel, Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { DiscoveryService, MetadataScanner, Reflector } from '@nestjs/core';
import { UPDATE_METADATA } from 'nestjs-telegraf';
import type { BotCommand } from 'telegraf/types';
import { HANDLER_RULE, levelOf } from '../handling/bot.guard';
import type { CommandRule, Phrase } from '../handling/decorators';

const UNORDERED = 1000;

interface Audience {
  chats: 'private' | 'group';
  isAdmin: boolean;
}

interface ListedCommand extends CommandRule {
  description: Phrase;
  level: AccessLevel;
}

/** The commands that any module has described with `@BotCommand`. */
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
    this.commands ??= this.discover().sort((a, b) => (a.order ?? UNORDERED) - (b.order ?? UNORDERED));
    return Promise.all(
      this.commands
        .filter((command) => [chats, 'any'].includes(command.chats) && (isAdmin || command.level !== 'admin'))
        .map(async ({ name, description }) => ({ command: name, description: await description(locale) })),
    );
  }

  private discover(): ListedCommand[] {
    return this.discovery.getProviders().flatMap(({ metatype: provider }) => {
      if (!provider || !this.reflector.get(UPDATE_METADATA, provider)) return [];
      const methods = provider.prototype as Record<string, () => void>;
      return this.scanner.getAllMethodNames(methods).flatMap((name) => {
        const handler = methods[name] as () => void;
        const rule = this.reflector.get<CommandRule | undefined>(HANDLER_RULE, handler);
        if (!rule?.description || (rule.needs && !this.settings[rule.needs])) return [];
        return { ...rule, description: rule.description, level: levelOf(this.reflector, handler, provider) };
      });
    });
  }
}
