import { Catalog } from '@anaquel/catalog';
import { MAX_READING_LANGUAGES } from '@anaquel/contracts';
import { offersOf } from '@anaquel/files';
import { baseLanguage, languageName, LOCALES, resolveLocale } from '@anaquel/i18n';
import { Access } from '@anaquel/platform';
import { Groups, Readers } from '@anaquel/readers';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { UpdateAccess } from '../handling/update-access';
import type { Button } from '../messages/button';
import { bold, lines, paragraphs } from '../messages/text';
import { inRows, type Keyboard, ticked, type View } from '../messages/view';
import { SET_FORMAT, SET_LANGUAGE, SET_READING_LANGUAGE, SETTINGS } from './buttons';

const CHOICES_PER_ROW = 3;
const MOST_CHOICES = 30;

/** In the language itself, so that its speakers can find it from any other. */
function ownName(language: string): string {
  return languageName(language, resolveLocale(language));
}

/** The choices, then the one that chooses none, then the way back. */
function choices(
  { t, inGroup }: BotContext,
  button: Button,
  options: { values: readonly string[]; name: (value: string) => string; none: string },
  chosen: (string | null)[],
): Keyboard {
  const buttons = options.values.map((value) => {
    const isChosen = chosen.includes(value);
    return button.with(ticked(options.name(value), isChosen), value, isChosen ? 0 : 1);
  });
  return [
    ...inRows(buttons, CHOICES_PER_ROW),
    [button.with(ticked(options.none, !chosen.some(Boolean)), '')],
    inGroup ? [] : [SETTINGS.with(`‹ ${t('back')}`)],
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
    switch (ctx.fields[0]) {
      case 'open':
        return this.show(ctx);
      case 'language':
        return ctx.edit(this.languages(ctx));
      case 'format':
        return ctx.edit(this.formats(ctx));
      case 'reading':
        return ctx.edit(this.readingLanguages(ctx));
      default:
        return ctx.edit(this.overview(ctx));
    }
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

  @Action(SET_READING_LANGUAGE.trigger)
  @OnlyIn('private')
  setReadingLanguage(@Ctx() ctx: BotContext): Promise<void> {
    const [language, state] = ctx.fields;
    const others = language ? ctx.reader.readingLanguages.filter((other) => other !== language) : [];
    const added = this.knownLanguages(ctx).filter((known) => known === language && state === '1');
    const readingLanguages = [...others, ...added];
    if (readingLanguages.length > MAX_READING_LANGUAGES) return ctx.tell(ctx.t('settings.tooManyLanguages'));
    this.readers.setPreferences(ctx.reader.readerId, { readingLanguages });
    return ctx.edit(this.readingLanguages(ctx));
  }

  private overview({ t, reader, locale }: BotContext): View {
    const { language, preferredFormat, readingLanguages } = this.readers.preferences(reader.readerId);
    const languages = readingLanguages.map((reading) => languageName(reading, locale)).join(', ');
    return {
      text: paragraphs(
        bold(t('settings.title')),
        lines(
          t('settings.languageIs', { language: language ? ownName(language) : t('settings.automatic') }),
          t('settings.readingIs', { languages: languages || t('narrow.allLanguages') }),
          t('settings.formatIs', { format: preferredFormat?.toUpperCase() ?? t('settings.noPreference') }),
        ),
      ),
      buttons: [
        [SETTINGS.with(`🌐 ${t('settings.language')}`, 'language')],
        [SETTINGS.with(`📖 ${t('settings.reading')}`, 'reading')],
        [SETTINGS.with(`📄 ${t('settings.format')}`, 'format')],
      ],
    };
  }

  private languages(ctx: BotContext): View {
    const { t, reader, group, inGroup } = ctx;
    const language = (inGroup ? group : this.readers.preferences(reader.readerId))?.language ?? null;
    const options = { values: LOCALES, name: ownName, none: t('settings.automatic') };
    return {
      text: t(inGroup ? 'settings.chooseGroupLanguage' : 'settings.chooseLanguage'),
      buttons: choices(ctx, SET_LANGUAGE, options, [language]),
    };
  }

  private readingLanguages(ctx: BotContext): View {
    const { readingLanguages } = this.readers.preferences(ctx.reader.readerId);
    const options = {
      values: this.knownLanguages(ctx),
      name: (language: string) => languageName(language, ctx.locale),
      none: ctx.t('narrow.allLanguages'),
    };
    return {
      text: ctx.t('settings.chooseReading'),
      buttons: choices(ctx, SET_READING_LANGUAGE, options, readingLanguages),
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
      buttons: choices(ctx, SET_FORMAT, options, [ctx.reader.preferredFormat]),
    };
  }

  /** The library's commonest, and any other of its own that the reader speaks. */
  private knownLanguages({ reader, locale }: BotContext): string[] {
    const all = [...new Set(this.catalog.filters(reader.scope).languages.map(baseLanguage))];
    const offered = all.filter(
      (language, index) => index < MOST_CHOICES || language === baseLanguage(locale),
    );
    return [...new Set([...offered, ...reader.readingLanguages])];
  }

  /** The library's own, and those that can be made from them. */
  private knownFormats({ reader }: BotContext): string[] {
    const formats = this.catalog.filters(reader.scope).formats.slice(0, MOST_CHOICES);
    const files = formats.map((format) => ({ format, name: '', size: 0, version: '' }));
    return offersOf({ files }).map(({ format }) => format);
  }
}
