import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { type PageNumbers, readPage } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { BotContext } from '../handling/bot-context';
import { pagerButtons } from '../messages/pager';
import { paragraphs } from '../messages/text';
import type { View } from '../messages/view';
import { LIST, NARROW_LIST } from '../readers/buttons';
import { BookLists } from './book-lists';
import { LIST_CODES, type ListKind, type ListPage } from './list';
import { ListSources } from './list-sources';
import { ListSubjects } from './list-subjects';
import { listView } from './list-view';
import {
  decodeNarrowing,
  encodeNarrowing,
  type Narrowing,
  narrowingButtons,
  narrowingLabel,
} from './narrowing';

const PAGE_SIZE = 5;
const KINDS = new Map(Object.entries(LIST_CODES).map(([kind, code]) => [code as string, kind as ListKind]));

/** One list, as its buttons carry it. */
interface OpenList {
  kind: ListKind;
  subject: string;
  /** The subject in a button, once there is one. */
  packed?: string;
  narrowing: Narrowing;
}

/** Shows lists, and turns and narrows them in place. */
@Injectable()
export class Lists {
  constructor(
    private readonly sources: ListSources,
    private readonly books: BookLists,
    private readonly subjects: ListSubjects,
    private readonly scans: Scans,
  ) {}

  /** Sends a list's first page. */
  async show(ctx: BotContext, kind: ListKind, subject = ''): Promise<void> {
    if (subject.length > MAX_QUERY_LENGTH) return ctx.say(ctx.t('list.tooLong'));
    const list = { kind, subject, narrowing: {} };
    const page = await this.read(ctx, list, 1);
    await (page.instead?.() ?? ctx.say(await this.view(ctx, list, page)));
  }

  /** Replaces the tapped message with a list's first page. */
  async redraw(ctx: BotContext, kind: ListKind, subject: string): Promise<void> {
    const list = { kind, subject, narrowing: {} };
    await ctx.edit(await this.view(ctx, list, await this.read(ctx, list, 1)));
  }

  /** Answers a `LIST` button. */
  async turn(ctx: BotContext): Promise<void> {
    const list = await this.tapped(ctx);
    if (!list) return ctx.tell(ctx.t('expiredButton'));
    const asked = Number(ctx.fields[1]);
    if (!(asked > 0)) return this.show(ctx, list.kind, list.subject);
    await ctx.edit(await this.view(ctx, list, await this.read(ctx, list, asked)));
  }

  /** Answers a `NARROW_LIST` button: the choices take the place of the list's buttons. */
  async offerNarrowing(ctx: BotContext): Promise<void> {
    const list = await this.tapped(ctx);
    const choices = list && this.books.narrowingChoices(ctx, list.kind, list.subject);
    if (!choices) return ctx.tell(ctx.t('expiredButton'));
    const { kind, packed = '', narrowing } = list;
    const buttons = narrowingButtons(ctx, narrowing, choices, (label, chosen) => {
      const fields = [packed, encodeNarrowing(chosen)];
      return this.subjects.fit(...fields) ? LIST.with(label, LIST_CODES[kind], 1, ...fields) : null;
    });
    await ctx.editButtons([...buttons, [LIST.with(`‹ ${ctx.t('back')}`, ...ctx.fields)]]);
  }

  private async tapped(ctx: BotContext): Promise<OpenList | null> {
    const [code = '', , packed = '', narrowing = ''] = ctx.fields;
    const kind = KINDS.get(code);
    if (!kind || (this.sources.byKind[kind].isPersonal && ctx.inGroup)) return null;
    const subject = await this.subjects.unpack(ctx, packed);
    return subject === null ? null : { kind, subject, packed, narrowing: decodeNarrowing(narrowing) };
  }

  private read(ctx: BotContext, list: OpenList, asked: number): Promise<ListPage & PageNumbers> {
    const source = this.sources.byKind[list.kind];
    return readPage(asked, source.pageSize ?? PAGE_SIZE, (window) => source.read(ctx, { ...list, window }));
  }

  private async view(ctx: BotContext, list: OpenList, page: ListPage & PageNumbers): Promise<View> {
    const { t } = ctx;
    const narrowing = encodeNarrowing(list.narrowing);
    const canNarrow = narrowing !== '' || page.canNarrow;
    const packed = list.packed ?? (canNarrow || page.next ? await this.subjects.pack(ctx, list.subject) : '');
    const fields = (number: number): (string | number)[] => [
      LIST_CODES[list.kind],
      number,
      packed,
      ...(narrowing ? [narrowing] : []),
    ];
    const narrow = canNarrow
      ? [NARROW_LIST.with(narrowingLabel(ctx, list.narrowing), ...fields(page.number))]
      : [];
    if (page.items.length > 0) {
      return listView(page, [
        pagerButtons(ctx, page, (label, number) => LIST.with(label, ...fields(number))),
        narrow,
      ]);
    }
    const mayStillArrive = this.scans.scanning && !this.sources.byKind[list.kind].isPersonal;
    return {
      text: paragraphs(
        narrowing ? t('narrow.nothing') : page.whenEmpty,
        mayStillArrive && t('stillIndexing'),
      ),
      buttons: [...(page.buttonsAbove ?? []), narrow],
    };
  }
}
