import {
  bold,
  type BotContext,
  type Button,
  inRows,
  type Keyboard,
  paragraphs,
  type Text,
} from '@anaquel/telegram';
import { Injectable } from '@nestjs/common';
import { type Words, wordsIn } from '../door-notices';
import { type Holder, Holders } from '../limits/holders';
import { CARD } from '../links';
import { CardViews, nameOf } from './card-views';

/** Cards name people and tags, so they stay out of groups. */
export const IN_PRIVATE = { chats: 'private' } as const;

/** A tap on a card's button. */
export interface Tap<Kind extends Holder['kind'] = Holder['kind']> extends Words {
  ctx: BotContext;
  holder: Holder & { kind: Kind };
  /** The button's fields after the holder's key. */
  values: string[];
}

/** The steps that all buttons of a card share. */
@Injectable()
export class CardScreens {
  constructor(
    private readonly holders: Holders,
    private readonly views: CardViews,
  ) {}

  /** Null, once the admin has been told, if the button's holder is gone. */
  async tapped<Kind extends Holder['kind']>(ctx: BotContext, kind?: Kind): Promise<Tap<Kind> | null> {
    const words = await wordsIn(ctx.locale);
    const [key, ...values] = ctx.fields;
    const holder = this.holders.find(key);
    if (holder && holder.kind === (kind ?? holder.kind)) {
      return { ...words, ctx, values, holder: holder as Tap<Kind>['holder'] };
    }
    await ctx.tell(words.t('gone'));
    return null;
  }

  /** Shows a card as it is now, in place of the tapped message if there is one. */
  async show(ctx: BotContext, key: string | undefined): Promise<void> {
    const words = await wordsIn(ctx.locale);
    const holder = this.holders.find(key);
    await ctx.edit(holder ? this.views.card(holder, words) : words.t('gone'));
  }

  /** Shows something about the holder, with a way back to its card. */
  async showPage(tap: Tap, text: Text, buttons: Keyboard): Promise<void> {
    const back = CARD.with(`‹ ${tap.t('back')}`, tap.holder.key);
    await tap.ctx.edit({
      text: paragraphs(bold(nameOf(tap.holder, tap)), text),
      buttons: [...buttons, [back]],
    });
  }

  /** Offers the choices and returns undefined, unless the tap already is one of them. */
  async choose<Value extends string | number | null>(
    tap: Tap,
    button: Button,
    question: string,
    choices: readonly Value[],
    label: (value: Value) => string = String,
  ): Promise<Value | undefined> {
    const chosen = choices.find((value) => String(value) === tap.values[0]);
    if (chosen !== undefined) return chosen;
    const buttons = choices.map((value) => button.with(label(value), tap.holder.key, String(value)));
    await this.showPage(tap, question, inRows(buttons, Math.ceil(choices.length / 2)));
    return undefined;
  }
}
