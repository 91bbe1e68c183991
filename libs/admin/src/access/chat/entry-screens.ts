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
import { type Words, wordsIn } from '../access-notices';
import { type Entry, Entries } from './entries';
import { ENTRY } from '../links';
import { EntryViews, nameOf } from './entry-views';

/** A tap on an entry's button. */
export interface Tap<Kind extends Entry['kind'] = Entry['kind']> extends Words {
  ctx: BotContext;
  entry: Entry & { kind: Kind };
  /** The button's fields after the entry's key. */
  values: string[];
}

/** The steps that the buttons of all entries share. */
@Injectable()
export class EntryScreens {
  constructor(
    private readonly entries: Entries,
    private readonly views: EntryViews,
  ) {}

  /** Null, once the admin has been told, if the button's entry is gone. */
  async tapped<Kind extends Entry['kind']>(ctx: BotContext, kind?: Kind): Promise<Tap<Kind> | null> {
    const words = await wordsIn(ctx.locale);
    const [key, ...values] = ctx.fields;
    const entry = await this.entries.find(key);
    if (entry && entry.kind === (kind ?? entry.kind)) {
      return { ...words, ctx, values, entry: entry as Tap<Kind>['entry'] };
    }
    await ctx.tell(words.t('gone'));
    return null;
  }

  /** Shows an entry as it is now, in place of the tapped message if there is one. */
  async show(ctx: BotContext, key: string | undefined): Promise<void> {
    const words = await wordsIn(ctx.locale);
    const entry = await this.entries.find(key);
    await ctx.edit(entry ? this.views.of(entry, words) : words.t('gone'));
  }

  /** Shows something about the entry, with a way back to its main screen. */
  async showPage(tap: Tap, text: Text, buttons: Keyboard): Promise<void> {
    const back = ENTRY.with(`‹ ${tap.t('back')}`, tap.entry.key);
    await tap.ctx.edit({
      text: paragraphs(bold(nameOf(tap.entry, tap)), text),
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
    const buttons = choices.map((value) => button.with(label(value), tap.entry.key, String(value)));
    await this.showPage(tap, question, inRows(buttons, Math.ceil(choices.length / 2)));
    return undefined;
  }
}
