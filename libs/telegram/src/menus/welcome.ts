import { Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { ICONS } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { openList } from '../lists/list';
import { bold, code, lines, paragraphs } from '../messages/text';
import type { Keyboard } from '../messages/view';
import { HELP, RANDOM_BOOK, SETTINGS } from '../readers/buttons';
import { CommandList } from './command-list';
import { Menus, miniAppUrl } from './menus';

/** Field names are the same in every language. */
const EXAMPLES = {
  author: 'author:austen',
  language: 'verne lang:es',
  format: 'tag:poetry format:epub',
  phrase: '"the old man"',
};

/** The answers to `/start`, `/help` and a greeting. */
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
    await ctx.say({
      text: paragraphs(
        bold(t('welcome.hello', { name: ctx.from?.first_name })),
        t('help.private'),
        t('welcome.browse'),
      ),
      buttons: this.waysIn(ctx),
    });
  }

  /** For somebody who has not said what they are looking for. */
  prompt(ctx: BotContext): Promise<void> {
    return ctx.say({ text: ctx.t(ctx.inGroup ? 'help.group' : 'askForWords'), buttons: this.waysIn(ctx) });
  }

  async help(ctx: BotContext): Promise<void> {
    const { t } = ctx;
    const chats = ctx.inGroup ? 'group' : 'private';
    const commands = await this.commands.for({ chats, isAdmin: ctx.caller?.role === 'admin' }, ctx.locale);
    const examples = Object.entries(EXAMPLES).map(([name, words]) => [
      code(ctx.inGroup ? `/search ${words}` : words),
      ' – ',
      t(`help.examples.${name as keyof typeof EXAMPLES}`),
    ]);
    await ctx.say(
      paragraphs(
        t(`help.${chats}`),
        lines(t('help.exact'), ...examples),
        lines(...commands.map(({ command, description }) => `/${command} – ${description}`)),
        ctx.botInfo.supports_inline_queries && t('help.inline', { bot: ctx.me }),
      ),
    );
  }

  private waysIn({ t, inGroup }: BotContext): Keyboard {
    const browse = [
      [openList(`⭐ ${t('browse.best')}`, 'best'), openList(`🆕 ${t('browse.new')}`, 'new')],
      [
        openList(`${ICONS.tag} ${t('browse.subjects')}`, 'tagNames'),
        RANDOM_BOOK.with(`🎲 ${t('browse.random')}`),
      ],
      [
        openList(`${ICONS.author} ${t('browse.authors')}`, 'authorNames'),
        openList(`${ICONS.series} ${t('browse.series')}`, 'seriesNames'),
      ],
    ];
    if (inGroup) return browse;
    const url = miniAppUrl(this.settings);
    return [
      url ? [{ text: t('welcome.openApp'), web_app: { url } }] : [],
      ...browse,
      [SETTINGS.with(`⚙️ ${t('settings.title')}`, 'open'), HELP.with(`❓ ${t('commands.help')}`)],
    ];
  }
}
