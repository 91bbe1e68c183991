import { roleSchema } from '@anaquel/contracts';
import { type BotContext, BotHandlers, OnButton } from '@anaquel/telegram';
import { Admissions } from '../admissions';
import { keyOf } from '../limits/holders';
import { ADD_BOOKS, ANSWER, ROLE } from '../links';
import { CardScreens, IN_PRIVATE } from './card-screens';

/** The buttons of a reader's card. */
@BotHandlers()
export class ReadersUpdate {
  constructor(
    private readonly admissions: Admissions,
    private readonly screens: CardScreens,
  ) {}

  @OnButton(ANSWER, IN_PRIVATE)
  async answerRequest(ctx: BotContext): Promise<void> {
    const id = Number(ctx.fields[0]);
    const answered = this.admissions.answer(id, ctx.fields[1] === 'yes');
    await this.screens.show(ctx, keyOf.reader(id));
    if (!answered) await ctx.tell((await ctx.translator('door'))('request.alreadyAnswered'));
  }

  @OnButton(ADD_BOOKS, IN_PRIVATE)
  async switchAddingBooks(ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'reader');
    if (!tap) return;
    this.admissions.change(
      tap.holder.reader.id,
      { mayAddBooks: tap.values[0] === 'on' },
      ctx.reader.readerId,
    );
    await this.screens.show(ctx, tap.holder.key);
  }

  @OnButton(ROLE, IN_PRIVATE)
  async changeRole(ctx: BotContext): Promise<void> {
    const tap = await this.screens.tapped(ctx, 'reader');
    if (!tap) return;
    const { t, holder } = tap;
    const role = await this.screens.choose(tap, ROLE, t('reader.whichRole'), roleSchema.options, (name) =>
      t(`roles.${name}`),
    );
    if (!role) return;
    const changed = this.admissions.change(holder.reader.id, { role }, ctx.reader.readerId);
    await (typeof changed === 'string'
      ? ctx.tell(t(`reader.${changed}`))
      : this.screens.show(ctx, holder.key));
  }
}
