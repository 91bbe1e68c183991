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
import { wordsIn } from '../door-notices';
import { type Holder, Holders } from '../limits/holders';
import { CARD, LIST } from '../links';
import { mapPage } from '../map-page';
import { CardScreens, IN_PRIVATE } from './card-screens';
import { nameOf } from './card-views';

const LISTS = ['readers', 'requests', 'invites', 'groups'] as const;
type ListName = (typeof LISTS)[number];

const PAGE_SIZE = 10;
const ROLE_MARKS = { admin: '⭐ ', reader: '', guest: '👤 ', blocked: '🚫 ' };

function ListCommand(name: ListName): MethodDecorator {
  const description = phrase('door', (t) => t(`lists.${name}`));
  return BotCommand(name, { ...IN_PRIVATE, order: 210 + LISTS.indexOf(name), description });
}

/** The admins' lists, whose rows open cards. */
@BotHandlers()
export class ListsUpdate {
  constructor(
    private readonly readers: Readers,
    private readonly invites: Invites,
    private readonly groups: Groups,
    private readonly holders: Holders,
    private readonly screens: CardScreens,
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

  @OnButton(CARD, IN_PRIVATE)
  openCard(ctx: BotContext): Promise<void> {
    return this.screens.show(ctx, ctx.fields[0]);
  }

  private async show(ctx: BotContext, name: ListName, cursor?: string, q = ctx.argument): Promise<void> {
    const words = await wordsIn(ctx.locale);
    const { t } = words;
    const { items, nextCursor } = this.page(name, cursor, q);
    const rows = items.map((holder) => [
      CARD.with(this.mark(holder) + cut(nameOf(holder, words), 60), holder.key),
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

  private page(name: ListName, cursor: string | undefined, q: string): Page<Holder> {
    const query = { limit: PAGE_SIZE, cursor };
    const { holders } = this;
    if (name === 'groups') return mapPage(this.groups.list(query), (group) => holders.ofGroup(group));
    if (name === 'invites') return mapPage(this.invites.list(query), (invite) => holders.ofInvite(invite));
    const readers = name === 'requests' ? this.readers.waiting(query) : this.readers.list({ ...query, q });
    return mapPage(readers, (reader) => holders.ofReader(reader));
  }

  private mark(holder: Holder): string {
    if (holder.scope.onHold) return '⏸ ';
    if (holder.kind === 'group') return holder.group.allowed ? '' : ROLE_MARKS.blocked;
    return holder.kind === 'reader' ? ROLE_MARKS[this.readers.roleOf(holder.reader.id)] : '';
  }
}
