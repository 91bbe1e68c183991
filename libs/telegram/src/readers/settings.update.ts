import { Catalog } from '@anaquel/catalog';
import { LOCALES, resolveLocale } from '@anaquel/i18n';
import { Access } from '@anaquel/platform';
import { Groups, Readers } from '@anaquel/readers';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import type { InlineKeyboardButton } from 'telegraf/types';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { UpdateAccess } from '../handling/update-access';
import type { Button } from '../messages/button';
import { languageName } from '../messages/language-name';
import { bold, lines, paragraphs } from '../messages/text';
import { inRows, type View } from '../messages/view';
import { SET_FORMAT, SET_LANGUAGE, SETTINGS } from './buttons';

const CHOICES_PER_ROW = 3;
const MOST_FORMATS = 30;

/** In the language itself, so that its speakers can find it from any other. */
function ownName(language: string): string {
  return languageName(language, resolveLocale(language));
}

function choices(
  button: Button,
  options: { values: readonly string[]; name: (value: string) => string; none: string },
  current: string | null,
): InlineKeyboardButton[][] {
  const choice = (label: string, value: string): InlineKeyboardButton =>
    button.with(value === (current ?? '') ? `✓ ${label}` : label, value);
  return [
    ...inRows(
      options.values.map((value) => choice(options.name(value), value)),
      CHOICES_PER_ROW,
    ),
    [choice(options.none, '')],
  ];
}

async function runsTheGroup(ctx: BotContext): Promise<boolean> {
  const { readerId, role } = ctx.reader;
  if (role === 'admin') return true;
  // A bot that is no admin itself may be refused a member, but can always list the admins.
  const members = await ctx.getChatMember(readerId).then(
    (member) => [member],
    () => ctx.getChatAdministrators(),
  );
  return members.some(
    ({ user, status }) => user.id === readerId && ['creator', 'administrator'].includes(status),
  );
}

@Update()
@Access('reader')
export class SettingsUpdate {
  constructor(
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly catalog: Catalog,
    private readonly access: UpdateAccess,
  ) {}

  @Command('settings')
  @InMenu('bot', (t) => t('commands.settings'))
  show(@Ctx() ctx: BotContext): Promise<void> {
    return ctx.say(ctx.inGroup ? this.languages(ctx) : this.overview(ctx));
  }

  @Action(SETTINGS.trigger)
  @OnlyIn('private')
  choose(@Ctx() ctx: BotContext): Promise<void> {
    return ctx.edit(ctx.fields[0] === 'format' ? this.formats(ctx) : this.languages(ctx));
  }

  @Action(SET_LANGUAGE.trigger)
  async setLanguage(@Ctx() ctx: BotContext): Promise<void> {
    const language = LOCALES.find((locale) => locale === ctx.fields[0]) ?? null;
    const { chat } = ctx;
    if (!chat || chat.type === 'private') {
      this.readers.setPreferences(ctx.reader.readerId, { language });
    } else if (await runsTheGroup(ctx)) this.groups.setLanguage(chat, language);
    else return ctx.tell(ctx.t('settings.groupAdminsOnly'));
    await this.access.identify(ctx);
    await ctx.edit(ctx.inGroup ? this.languages(ctx) : this.overview(ctx));
  }

  @Action(SET_FORMAT.trigger)
  @OnlyIn('private')
  setFormat(@Ctx() ctx: BotContext): Promise<void> {
    const preferredFormat = this.knownFormats(ctx).find((format) => format === ctx.fields[0]) ?? null;
    this.readers.setPreferences(ctx.reader.readerId, { preferredFormat });
    return ctx.edit(this.overview(ctx));
  }

  private overview({ t, reader }: BotContext): View {
    const { language, preferredFormat } = this.readers.preferences(reader.readerId);
    return {
      text: paragraphs(
        bold(t('settings.title')),
        lines(
          t('settings.languageIs', { language: language ? ownName(language) : t('settings.automatic') }),
          t('settings.formatIs', { format: preferredFormat?.toUpperCase() ?? t('settings.noPreference') }),
        ),
      ),
      buttons: [
        [
          SETTINGS.with(`🌐 ${t('settings.language')}`, 'language'),
          SETTINGS.with(`📄 ${t('settings.format')}`, 'format'),
        ],
      ],
    };
  }

  private languages({ t, reader, group, inGroup }: BotContext): View {
    const language = (inGroup ? group : this.readers.preferences(reader.readerId))?.language ?? null;
    return {
      text: t(inGroup ? 'settings.chooseGroupLanguage' : 'settings.chooseLanguage'),
      buttons: choices(
        SET_LANGUAGE,
        { values: LOCALES, name: ownName, none: t('settings.automatic') },
        language,
      ),
    };
  }

  private formats(ctx: BotContext): View {
    const options = {
      values: this.knownFormats(ctx),
      name: (format: string) => format.toUpperCase(),
      none: ctx.t('settings.noPreference'),
    };
    return {
      text: ctx.t('settings.chooseFormat'),
      buttons: choices(SET_FORMAT, options, ctx.reader.preferredFormat),
    };
  }

  private knownFormats({ reader }: BotContext): string[] {
    return this.catalog.filters(reader.scope).formats.slice(0, MOST_FORMATS);
  }
}
