import type { Page } from '@anaquel/contracts';
import { Groups, Invites, Readers } from '@anaquel/readers';
import {
  bold,
  BotCommand,
  type BotContext,
  BotHandlers,
  cut,
  OnButton,
  paragraphs,
  phrase,
} from '@anaquel/telegram';
import { wordsIn } from '../access-notices';
import { type Entry, Entries } from './entries';
import { ENTRY, LIST } from '../links';
import { mapPage } from '../map-page';
import { EntryScreens, IN_PRIVATE } from './entry-screens';
import { nameOf } from './entry-views';

const LISTS = ['readers', 'requests', 'invites', 'groups'] as const;
type ListName = (typeof LISTS)[number];

const PAGE_SIZE = 10;
const ROLE_ICONS = { admin: '⭐ ', reader: '', guest: '👤 ', blocked: '🚫 ' };

function ListCommand(name: ListName): MethodDecorator {
  const description = phrase('access', (t) => t(`lists.${name}`));
  return BotCommand(name, { ...IN_PRIVATE, order: 210 + LISTS.indexOf(name), description });
}

/** The admins' lists, whose rows open entries. */
@BotHandlers()
export class ListsUpdate {
  constructor(
    private readonly readers: Readers,
    private readonly invites: Invites,
    private readonly groups: Groups,
    private readonly entries: Entries,
    private readonly screens: EntryScreens,
  ) {}

  @ListCommand('readers')
  listReaders(ctx: BotContext): Promise<void> {
    return this.show(ctx, 'readers');
  }

  @ListCommand('requests')
  listRequests(ctx: BotContext): Promise<void> {
    return this.show(ctx, 'requests');
  }

  @ListCommand('invites')
  listInvites(ctx: BotContext): Promise<void> {
    return this.show(ctx, 'invites');
  }

  @ListCommand('groups')
  listGroups(ctx: BotContext): Promise<void> {
    return this.show(ctx, 'groups');
  }

  @OnButton(LIST, IN_PRIVATE)
  turnPage(ctx: BotContext): Promise<void> {
    const [name, cursor, q] = ctx.fields;
    return this.show(ctx, LISTS.find((list) => list === name) ?? 'readers', cursor || undefined, q);
  }

  @OnButton(ENTRY, IN_PRIVATE)
  openEntry(ctx: BotContext): Promise<void> {
    return this.screens.show(ctx, ctx.fields[0]);
  }

  private async show(ctx: BotContext, name: ListName, cursor?: string, q = ctx.argument): Promise<void> {
    const words = await wordsIn(ctx.locale);
    const { t } = words;
    const { items, nextCursor } = await this.page(name, cursor, q);
    const rows = items.map((entry) => [
      ENTRY.with(this.icon(entry) + cut(nameOf(entry, words), 60), entry.key),
    ]);
    const pager = [
      ...(cursor ? [LIST.with('«', name, '', q)] : []),
      ...(nextCursor && LIST.fits(name, nextCursor, q) ? [LIST.with('›', name, nextCursor, q)] : []),
    ];
    const hint = name !== 'requests' && t(`lists.${name}Hint`);
    await ctx.edit({
      text: paragraphs(bold(t(`lists.${name}`)), items.length === 0 && t('lists.empty'), hint),
      buttons: [...rows, pager],
    });
  }

  private async page(name: ListName, cursor: string | undefined, q: string): Promise<Page<Entry>> {
    const query = { limit: PAGE_SIZE, cursor };
    const { entries } = this;
    if (name === 'groups') return mapPage(await this.groups.list(query), (group) => entries.ofGroup(group));
    if (name === 'invites')
      return mapPage(await this.invites.list(query), (invite) => entries.ofInvite(invite));
    const readers = name === 'requests' ? this.readers.waiting(query) : this.readers.list({ ...query, q });
    return mapPage(await readers, (reader) => entries.ofReader(reader));
  }

  private icon(entry: Entry): string {
    if (entry.scope.onHold) return '⏸ ';
    if (entry.kind === 'group') return entry.group.allowed ? '' : ROLE_ICONS.blocked;
    return entry.kind === 'reader' ? ROLE_ICONS[this.readers.roleOf(entry.reader.id)] : '';
  }
}
