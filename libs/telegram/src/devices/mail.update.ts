import { Deliveries, MailAddresses, refusalText } from '@anaquel/delivery';
import { Access } from '@anaquel/platform';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { Button } from '../messages/button';
import { code, lines, paragraphs } from '../messages/text';
import type { View } from '../messages/view';
import { MAIL_BOOK } from '../readers/buttons';

const REMOVE_ADDRESS = new Button('mail-remove');

/** Saving an e-reader's address, and mailing books to it. */
@Update()
@Access('reader')
@OnlyIn('private')
export class MailUpdate {
  constructor(
    private readonly addresses: MailAddresses,
    private readonly deliveries: Deliveries,
  ) {}

  @Command('kindle')
  @InMenu('delivery', (t) => t('mail.command'), { needs: 'SMTP_URL' })
  async kindle(@Ctx() ctx: BotContext): Promise<void> {
    const { sender, domains } = this.addresses.setupOf(ctx.reader.readerId);
    if (!sender) return ctx.say(ctx.t('unknownCommand'));
    if (ctx.argument && !this.addresses.save(ctx.reader.readerId, ctx.argument)) {
      return ctx.say(
        (await ctx.translator('delivery'))('mail.notAnEReader', { domains: domains.join(', ') }),
      );
    }
    await ctx.say(await this.view(ctx));
  }

  @Action(REMOVE_ADDRESS.trigger)
  async removeAddress(@Ctx() ctx: BotContext): Promise<void> {
    this.addresses.remove(ctx.reader.readerId);
    await ctx.edit(await this.view(ctx));
  }

  @Action(MAIL_BOOK.trigger)
  async mail(@Ctx() ctx: BotContext): Promise<void> {
    const accepted = this.deliveries.request(ctx.reader, {
      via: 'email',
      bookId: ctx.fields[0] ?? '',
      key: ctx.callbackQuery?.id,
    });
    await ('refused' in accepted
      ? ctx.tell(await refusalText(accepted, ctx.locale))
      : ctx.toast(ctx.t('sending')));
  }

  private async view(ctx: BotContext): Promise<View> {
    const t = await ctx.translator('delivery');
    const { address, sender } = this.addresses.setupOf(ctx.reader.readerId);
    if (!address) return { text: lines(t('mail.askForAddress'), code('/kindle name@kindle.com')) };
    return {
      text: paragraphs(t('mail.saved', { address }), lines(t('mail.approve'), code(sender))),
      buttons: [[REMOVE_ADDRESS.with(t('mail.remove'))]],
    };
  }
}
