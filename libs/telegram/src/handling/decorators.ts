import { type Locale, type Namespace, translator, type Translator } from '@anaquel/i18n';
import { applyDecorators, SetMetadata, UseFilters, UseGuards } from '@nestjs/common';
import { Command, On, Update } from 'nestjs-telegraf';
import type { Update as TelegramUpdate } from 'telegraf/types';
import type { Button } from '../messages/button';
import { startPayloadOf } from '../messages/commands';
import type { StartLink } from '../messages/start-link';
import { BotFilter } from './bot.filter';
import { BotGuard, HANDLER_RULE, type HandlerRule } from './bot.guard';
import type { Chats } from './gate';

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
  evenIfBlocked?: boolean;
}

export interface CommandRule extends CommandOptions {
  name: string;
}

/** A provider of update handlers, behind the access guard. A handler takes a `BotContext` and returns nothing. */
export function BotHandlers(): ClassDecorator {
  return applyDecorators(Update(), UseGuards(BotGuard), UseFilters(BotFilter));
}

export function BotCommand(name: string, options: CommandOptions): MethodDecorator {
  const rule: CommandRule = { ...options, name };
  return applyDecorators(Command(new RegExp(`^${name}$`, 'i')), SetMetadata(HANDLER_RULE, rule));
}

/** Handles the updates in which `read` finds fields. */
function onFields(read: (update: TelegramUpdate) => string[] | null, rule: HandlerRule): MethodDecorator {
  return applyDecorators(
    // nestjs-telegraf's types leave out the filter functions that telegraf's `on` takes.
    On(((update: TelegramUpdate) => read(update) !== null) as never),
    SetMetadata<string, HandlerRule>(HANDLER_RULE, { ...rule, fields: (ctx) => read(ctx.update) ?? [] }),
  );
}

export function OnButton(button: Button, rule: Omit<HandlerRule, 'fields'> = {}): MethodDecorator {
  return onFields(
    (update) =>
      'callback_query' in update && 'data' in update.callback_query
        ? button.read(update.callback_query.data)
        : null,
    rule,
  );
}

export function OnStart(link: StartLink): MethodDecorator {
  return onFields((update) => {
    if (!('message' in update && 'text' in update.message) || update.message.chat.type !== 'private')
      return null;
    const value = link.read(startPayloadOf(update.message.text));
    return value === null ? null : [value];
  }, {});
}
