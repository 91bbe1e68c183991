import { roleSchema } from '@anaquel/contracts';
import { type BotContext, BotHandlers, OnButton } from '@anaquel/telegram';
import { Admissions } from '../admissions';
import { keyOf } from './entries';
import { ADD_BOOKS, ANSWER, ROLE } from '../links';
import { EntryScreens, IN_PRIVATE } from './entry-screens';

/** The buttons of a reader's screen. */
@BotHandlers()
export class ReadersUpdate {
  constructor(
    private readonly admissions: Admissions,
    private readonly screens: EntryScreens,
  ) {}

  @OnButton(ANSWER, IN_PRIVATE)
  async answerRequest(ctx: BotContext): Promise<void> {
    const id = Number(ctx.fields[0]);
    const answered = this.admissions.answer(id, ctx.fields[1] === 'yes');
    await this.screens.show(ctx, keyOf('reader', id));
    if (!answered) await ctx.tell((await ctx.translator('access'))('request.alreadyAnswered'));
  }

  @OnButton(ADD_BOOKS, IN_PRIVATE)
  async switchAddingBooks(ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'reader');
    if (!tap) return;
    await this.admissions.change(
      tap.entry.reader.id,
      { mayAddBooks: tap.values[0] === 'on' },
      ctx.reader.readerId,
    );
    await this.screens.show(ctx, tap.entry.key);
  }

  @OnButton(ROLE, IN_PRIVATE)
  async changeRole(ctx: BotContext): Promise<void> {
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
