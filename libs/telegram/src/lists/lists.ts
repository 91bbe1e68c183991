import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { Injectable } from '@nestjs/common';
import type { BotContext } from '../handling/bot-context';
import type { View } from '../messages/view';
import { LIST } from '../readers/buttons';
import { ListPages } from './list-pages';
import { ListSubjects } from './list-subjects';
import { LAST_PAGE, LIST_CODES, type ListKind, type ListPage, listView } from './list-view';

const KINDS = new Map(Object.entries(LIST_CODES).map(([kind, code]) => [code as string, kind as ListKind]));

function isPersonal(kind: ListKind): boolean {
  return kind === 'favorites' || kind === 'history';
}

/** Lists of books or names, which page in place. */
@Injectable()
export class Lists {
  constructor(
    private readonly pages: ListPages,
    private readonly subjects: ListSubjects,
    private readonly scans: Scans,
  ) {}

  /** Sends a list's first page. */
  async show(ctx: BotContext, kind: ListKind, subject = ''): Promise<void> {
    if (subject.length > MAX_QUERY_LENGTH) return ctx.say(ctx.t('list.tooLong'));
    const list = this.pages.read(ctx, kind, subject, 1);
    if (list.entries.length === 0) {
      const mayYetAppear = this.scans.scanning && !isPersonal(kind);
      return ctx.tell(mayYetAppear ? `${list.whenEmpty}\n\n${ctx.t('stillIndexing')}` : list.whenEmpty);
    }
    await ctx.say(this.view(ctx, list, kind, 1, list.hasMore ? await this.subjects.pack(ctx, subject) : ''));
  }

  /** Answers a tap on a `LIST` button. */
  async turn(ctx: BotContext): Promise<void> {
    const [code = '', pageField, packed = ''] = ctx.fields;
    const kind = KINDS.get(code);
    const subject = await this.subjects.unpack(ctx, packed);
    if (!kind || subject === null || (isPersonal(kind) && ctx.inGroup))
      return ctx.tell(ctx.t('expiredButton'));
    let page = Math.min(Math.trunc(Number(pageField)), LAST_PAGE);
    if (!(page > 0)) return this.show(ctx, kind, subject);

    let list = this.pages.read(ctx, kind, subject, page);
    // The list may have shrunk since the button was made.
    if (list.entries.length === 0) list = this.pages.read(ctx, kind, subject, (page = 1));
    await ctx.edit(list.entries.length > 0 ? this.view(ctx, list, kind, page, packed) : list.whenEmpty);
  }

  private view(ctx: BotContext, list: ListPage, kind: ListKind, page: number, packed: string): View {
    return listView(ctx, list, page, (label, target) => LIST.with(label, LIST_CODES[kind], target, packed));
  }
}
