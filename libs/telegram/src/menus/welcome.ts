import { Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { BotContext } from '../handling/bot-context';
import { bold, lines, paragraphs, type Text } from '../messages/text';
import { CommandList } from './command-list';
import { Menus, miniAppUrl } from './menus';

/** The answers to `/start` and `/help`. */
@Injectable()
export class Welcome {
  constructor(
    private readonly settings: Settings,
    private readonly commands: CommandList,
    private readonly menus: Menus,
  ) {}

  async greet(ctx: BotContext): Promise<void> {
    if (ctx.inGroup) return this.help(ctx);
    const { t } = ctx;
    if (ctx.caller) this.menus.refresh(ctx.caller.readerId);
    const url = miniAppUrl(this.settings);
    await ctx.say({
      text: paragraphs(
        bold(t('welcome.hello', { name: ctx.from?.first_name })),
        t('help.private'),
        t('welcome.more'),
      ),
      buttons: url ? [[{ text: t('welcome.openApp'), web_app: { url } }]] : [],
    });
  }

  async help(ctx: BotContext): Promise<void> {
    const { t } = ctx;
    const chats = ctx.inGroup ? 'group' : 'private';
    const commands = await this.commands.for({ chats, isAdmin: ctx.caller?.role === 'admin' }, ctx.locale);
    const list: Text[] = commands.map(({ command, description }) => `/${command} – ${description}`);
    const inline = ctx.botInfo.supports_inline_queries && t('help.inline', { bot: ctx.me });
    await ctx.say(paragraphs(t(`help.${chats}`), lines(...list), inline));
  }
}
