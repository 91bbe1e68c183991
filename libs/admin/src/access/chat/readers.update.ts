import { roleSchema } from '@anaquel/contracts';
import { type BotContext, OnlyIn } from '@anaquel/telegram';
import { Action, Ctx, Update } from 'nestjs-telegraf';
import { Admissions } from '../admissions';
import { keyOf } from './entries';
import { ADD_BOOKS, ANSWER, ROLE } from '../links';
import { EntryScreens } from './entry-screens';

/** The buttons of a reader's screen. */
@Update()
@OnlyIn('private')
export class ReadersUpdate {
  constructor(
    private readonly admissions: Admissions,
    private readonly screens: EntryScreens,
  ) {}

  @Action(ANSWER.trigger)
  async answerRequest(@Ctx() ctx: BotContext): Promise<void> {
    const id = Number(ctx.fields[0]);
    const answered = this.admissions.answer(id, ctx.fields[1] === 'yes');
    await this.screens.show(ctx, keyOf('reader', id));
    if (!answered) await ctx.tell((await ctx.translator('access'))('request.alreadyAnswered'));
  }

  @Action(ADD_BOOKS.trigger)
  async switchAddingBooks(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'reader');
    if (!tap) return;
    await this.admissions.change(
      tap.entry.reader.id,
      { mayAddBooks: tap.values[0] === 'on' },
      ctx.reader.readerId,
    );
    await this.screens.show(ctx, tap.entry.key);
  }

  @Action(ROLE.trigger)
  async changeRole(@Ctx() ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'reader');
    if (!tap) return;
    const { t, entry } = tap;
    const role = await this.screens.choose(tap, ROLE, t('reader.whichRole'), roleSchema.options, (name) =>
      t(`roles.${name}`),
    );
    if (!role) return;
    const changed = await this.admissions.change(entry.reader.id, { role }, ctx.reader.readerId);
    await (typeof changed === 'string'
      ? ctx.tell(t(`reader.${changed}`))
      : this.screens.show(ctx, entry.key));
  }
}
