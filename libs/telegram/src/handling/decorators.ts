import { type Locale, type Namespace, translator, type Translator } from '@anaquel/i18n';
import type { Settings } from '@anaquel/platform';
import { applyDecorators, SetMetadata, UseFilters, UseGuards } from '@nestjs/common';
import { Update } from 'nestjs-telegraf';
import type { Button } from '../messages/button';
import type { StartLink } from '../messages/start-link';
import { BotFilter } from './bot.filter';
import { BotGuard, HANDLER_RULE, type HandlerRule } from './bot.guard';
import type { Chats } from './gate';
import { type Match, Route } from './router';

/** A message that is looked up later, in any language. */
export type Phrase = (locale: Locale) => Promise<string>;

export function phrase<Name extends Namespace>(name: Name, pick: (t: Translator<Name>) => string): Phrase {
  return async (locale) => pick(await translator(locale, name));
}

export interface CommandOptions {
  chats: Chats;
  /** With one, the command is in the menus and in `/help`. */
  description?: Phrase;
  /** Its place there. Readers' commands are below 100. */
  order?: number;
  /** It is listed only when this setting is set. */
  needs?: keyof Settings;
  evenIfBlocked?: boolean;
}

export interface CommandRule extends CommandOptions {
  name: string;
}

/** A provider of update handlers, behind the access guard. A handler takes a `BotContext` and returns nothing. */
export function BotHandlers(): ClassDecorator {
  return applyDecorators(Update(), UseGuards(BotGuard), UseFilters(BotFilter));
}

function handles(match: Match, rule: HandlerRule): MethodDecorator {
  return applyDecorators(Route(match), SetMetadata(HANDLER_RULE, rule));
}

export function BotCommand(name: string, options: CommandOptions): MethodDecorator {
  const rule: CommandRule = { ...options, name };
  return handles((ctx) => (ctx.typedCommand?.name === name && !ctx.namesAnotherBot ? [] : null), rule);
}

export function OnButton(button: Button, rule: HandlerRule = {}): MethodDecorator {
  return handles(({ callbackQuery: tap }) => (tap && 'data' in tap ? button.read(tap.data) : null), rule);
}

export function OnStart(link: StartLink): MethodDecorator {
  return handles((ctx) => {
    const value = ctx.typedCommand?.name === 'start' && !ctx.inGroup ? link.read(ctx.argument) : null;
    return value === null ? null : [value];
  }, {});
}
