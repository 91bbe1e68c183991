import { Access, Settings } from '@anaquel/platform';
import { Readers, Sessions } from '@anaquel/readers';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { EvenIfBlocked, InMenu, OnlyIn } from '../handling/decorators';
import { Welcome } from '../menus/welcome';
import { paragraphs } from '../messages/text';
import { CANCEL, FORGET, HELP, SIGN_OUT } from './buttons';

@Update()
@Access('reader')
export class AccountUpdate {
  constructor(
    private readonly settings: Settings,
    private readonly readers: Readers,
    private readonly sessions: Sessions,
    private readonly welcome: Welcome,
  ) {}

  @Command('help')
  @Action(HELP.trigger)
  @InMenu('bot', (t) => t('commands.help'))
  help(@Ctx() ctx: BotContext): Promise<void> {
    return this.welcome.help(ctx);
  }

  @Command('web')
  @InMenu('bot', (t) => t('commands.web'))
  @OnlyIn('private')
  web(@Ctx() ctx: BotContext): Promise<void> {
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

  @Action(SIGN_OUT.trigger)
  @OnlyIn('private')
  signOut(@Ctx() ctx: BotContext): Promise<void> {
    this.sessions.signOutEverywhere(ctx.reader.readerId);
    return ctx.edit(ctx.t('web.signedOut'));
  }

  @Access('open')
  @Command('forget')
  @InMenu('bot', (t) => t('commands.forget'))
  @OnlyIn('private')
  @EvenIfBlocked()
  offerToForget(@Ctx() ctx: BotContext): Promise<void> {
    const { t } = ctx;
    return ctx.say({
      text: t('forget.confirm'),
      buttons: [[FORGET.with(t('forget.erase')), CANCEL.with(t('cancel'))]],
    });
  }

  @Access('open')
  @Action(FORGET.trigger)
  @OnlyIn('private')
  @EvenIfBlocked()
  forget(@Ctx() ctx: BotContext): Promise<void> {
    this.readers.forget(ctx.address.chatId);
    return ctx.edit(ctx.t('forget.done'));
  }

  @Access('open')
  @Action(CANCEL.trigger)
  @EvenIfBlocked()
  cancel(@Ctx() ctx: BotContext): Promise<void> {
    return ctx.inGroup && !ctx.caller ? ctx.toast() : ctx.edit(ctx.t('cancelled'));
  }
}
