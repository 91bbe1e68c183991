import type { Page } from '@anaquel/contracts';
import { mapPage, type PageWindow, readPage } from '@anaquel/platform';
import { AccessRequests, Groups, Invites, Readers } from '@anaquel/readers';
import { bold, type BotContext, cut, InMenu, OnlyIn, pagerButtons, paragraphs } from '@anaquel/telegram';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { wordsIn } from '../access-notices';
import { type Entry, Entries } from './entries';
import { ENTRY, LIST } from '../links';
import { EntryScreens } from './entry-screens';
import { nameOf } from './entry-views';

const LISTS = ['readers', 'requests', 'invites', 'groups'] as const;
type ListName = (typeof LISTS)[number];

const PAGE_SIZE = 10;
const ROLE_ICONS = { admin: '⭐ ', reader: '', guest: '👤 ', blocked: '🚫 ' };

/** The admins' lists, whose rows open entries. */
@Update()
@OnlyIn('private')
export class ListsUpdate {
  constructor(
    private readonly readers: Readers,
    private readonly requests: AccessRequests,
    private readonly invites: Invites,
    private readonly groups: Groups,
    private readonly entries: Entries,
    private readonly screens: EntryScreens,
  ) {}

  @Command('readers')
  @InMenu('access', (t) => t('lists.readers'))
  listReaders(@Ctx() ctx: BotContext): Promise<void> {
    return this.show(ctx, 'readers');
  }

  @Command('requests')
  @InMenu('access', (t) => t('lists.requests'))
  listRequests(@Ctx() ctx: BotContext): Promise<void> {
    return this.show(ctx, 'requests');
  }

  @Command('invites')
  @InMenu('access', (t) => t('lists.invites'))
  listInvites(@Ctx() ctx: BotContext): Promise<void> {
    return this.show(ctx, 'invites');
  }

  @Command('groups')
  @InMenu('access', (t) => t('lists.groups'))
  listGroups(@Ctx() ctx: BotContext): Promise<void> {
    return this.show(ctx, 'groups');
  }

  @Action(LIST.trigger)
  turnPage(@Ctx() ctx: BotContext): Promise<void> {
    const [name, number, q] = ctx.fields;
    return this.show(ctx, LISTS.find((list) => list === name) ?? 'readers', number, q);
  }

  @Action(ENTRY.trigger)
  openEntry(@Ctx() ctx: BotContext): Promise<void> {
    return this.screens.show(ctx, ctx.fields[0]);
  }

  private async show(ctx: BotContext, name: ListName, number?: string, q = ctx.argument): Promise<void> {
    const words = await wordsIn(ctx.locale);
    const { t } = words;
    const page = await readPage(number, PAGE_SIZE, (window) => this.read(name, window, q));
    const rows = page.items.map((entry) => [
      ENTRY.with(this.icon(entry) + cut(nameOf(entry, words), 60), entry.key),
    ]);
    const pager = LIST.fits(name, page.number + 1, q)
      ? pagerButtons(ctx, page, (label, to) => LIST.with(label, name, to, q))
      : [];
    const hint = name !== 'requests' && t(`lists.${name}Hint`);
    await ctx.edit({
      text: paragraphs(bold(t(`lists.${name}`)), page.items.length === 0 && t('lists.empty'), hint),
      buttons: [...rows, pager],
    });
  }

  private async read(name: ListName, query: PageWindow, q: string): Promise<Page<Entry>> {
    const { entries } = this;
    if (name === 'groups') return mapPage(await this.groups.list(query), (group) => entries.ofGroup(group));
    if (name === 'invites')
      return mapPage(await this.invites.list(query), (invite) => entries.ofInvite(invite));
    const readers = name === 'requests' ? this.requests.waiting(query) : this.readers.list({ ...query, q });
    return mapPage(await readers, (reader) => entries.ofReader(reader));
  }

  private icon(entry: Entry): string {
    if (entry.scope.onHold) return '⏸ ';
    if (entry.kind === 'group') return entry.group.allowed ? '' : ROLE_ICONS.blocked;
    return entry.kind === 'reader' ? ROLE_ICONS[this.readers.roleOf(entry.reader.id)] : '';
  }
}
