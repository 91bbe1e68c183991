import { MailAddresses, Mailings, refusalText } from '@anaquel/delivery';
import { Access } from '@anaquel/platform';
import type { BotContext } from '../handling/bot-context';
import { BotCommand, BotHandlers, OnButton, phrase } from '../handling/decorators';
import { Button } from '../messages/button';
import { code, lines, paragraphs } from '../messages/text';
import type { View } from '../messages/view';
import { MAIL_BOOK } from '../readers/buttons';
import { menuPlace } from '../readers/listed';

const REMOVE_ADDRESS = new Button('mail-remove');

/** Saving an e-reader's address, and mailing books to it. */
@BotHandlers()
@Access('reader')
export class MailUpdate {
  constructor(
    private readonly addresses: MailAddresses,
    private readonly mailings: Mailings,
  ) {}

  @BotCommand('kindle', {
    chats: 'private',
    order: menuPlace('kindle'),
    needs: 'SMTP_URL',
    description: phrase('delivery', (t) => t('mail.command')),
  })
  async kindle(ctx: BotContext): Promise<void> {
    const { sender, domains } = this.addresses.setupOf(ctx.reader.readerId);
    if (!sender) return ctx.say(ctx.t('unknownCommand'));
    if (ctx.argument && !this.addresses.save(ctx.reader.readerId, ctx.argument)) {
      return ctx.say(
        (await ctx.translator('delivery'))('mail.notAnEReader', { domains: domains.join(', ') }),
      );
    }
    await ctx.say(await this.view(ctx));
  }

  @OnButton(REMOVE_ADDRESS, { chats: 'private' })
  async removeAddress(ctx: BotContext): Promise<void> {
    this.addresses.remove(ctx.reader.readerId);
    await ctx.edit(await this.view(ctx));
  }

  @OnButton(MAIL_BOOK, { chats: 'private' })
  async mail(ctx: BotContext): Promise<void> {
    const accepted = this.mailings.request(ctx.reader, {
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
