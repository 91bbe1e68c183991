import { Access, Settings } from '@anaquel/platform';
import { Readers, Sessions } from '@anaquel/readers';
import type { BotContext } from '../handling/bot-context';
import { BotCommand, BotHandlers, OnButton } from '../handling/decorators';
import { Welcome } from '../menus/welcome';
import { paragraphs } from '../messages/text';
import { CANCEL, FORGET, SIGN_OUT } from './buttons';
import { listed } from './listed';

/** Anybody may have their data erased, whatever their access. */
const ANYBODY = { chats: 'private', evenIfBlocked: true } as const;

@BotHandlers()
@Access('reader')
export class AccountUpdate {
  constructor(
    private readonly settings: Settings,
    private readonly readers: Readers,
    private readonly sessions: Sessions,
    private readonly welcome: Welcome,
  ) {}

  @BotCommand('help', listed('help', 'any'))
  help(ctx: BotContext): Promise<void> {
    return this.welcome.help(ctx);
  }

  @BotCommand('web', listed('web', 'private'))
  web(ctx: BotContext): Promise<void> {
    const { t } = ctx;
    return ctx.say({
      // As text, because Telegram refuses a button that leads to a local address.
      text: paragraphs(
        t('web.link'),
        this.sessions.loginLink(ctx.reader.readerId),
        !this.settings.PUBLIC_URL && t('web.localOnly'),
      ),
      buttons: [[SIGN_OUT.with(t('web.signOut'))]],
    });
  }

  @OnButton(SIGN_OUT, { chats: 'private' })
  signOut(ctx: BotContext): Promise<void> {
    this.sessions.signOutEverywhere(ctx.reader.readerId);
    return ctx.edit(ctx.t('web.signedOut'));
  }

  @Access('open')
  @BotCommand('forget', { ...listed('forget', 'private'), ...ANYBODY })
  offerToForget(ctx: BotContext): Promise<void> {
    const { t } = ctx;
    return ctx.say({
      text: t('forget.confirm'),
      buttons: [[FORGET.with(t('forget.erase')), CANCEL.with(t('cancel'))]],
    });
  }

  @Access('open')
  @OnButton(FORGET, ANYBODY)
  forget(ctx: BotContext): Promise<void> {
    this.readers.forget(ctx.address.chatId);
    return ctx.edit(ctx.t('forget.done'));
  }

  @Access('open')
  @OnButton(CANCEL, { evenIfBlocked: true })
  cancel(ctx: BotContext): Promise<void> {
    return ctx.inGroup && !ctx.caller ? ctx.toast() : ctx.edit(ctx.t('cancelled'));
  }
}
