import { MAX_QUERY_LENGTH } from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { Injectable } from '@nestjs/common';
import { FOLLOW } from '../follows/buttons';
import type { BotContext } from '../handling/bot-context';
import { paragraphs } from '../messages/text';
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
    const list = await this.pages.read(ctx, kind, subject, 1);
    const isCarried = list.hasMore || (list.followable && !ctx.inGroup);
    await ctx.say(
      await this.view(ctx, kind, list, 1, isCarried ? await this.subjects.pack(ctx, subject) : ''),
    );
  }

  /** Answers a tap on a `LIST` button. */
  async turn(ctx: BotContext): Promise<void> {
    const [code = '', pageField, packed = ''] = ctx.fields;
    const kind = KINDS.get(code);
    const subject = await this.subjects.unpack(ctx, packed);
    if (!kind || subject === null || (isPersonal(kind) && ctx.inGroup)) {
      return ctx.tell(ctx.t('expiredButton'));
    }
    let page = Math.min(Math.trunc(Number(pageField)), LAST_PAGE);
    if (!(page > 0)) return this.show(ctx, kind, subject);

    let list = await this.pages.read(ctx, kind, subject, page);
    // The list may have shrunk since the button was made.
    if (list.entries.length === 0) list = await this.pages.read(ctx, kind, subject, (page = 1));
    await ctx.edit(await this.view(ctx, kind, list, page, packed));
  }

  private async view(
    ctx: BotContext,
    kind: ListKind,
    list: ListPage,
    page: number,
    packed: string,
  ): Promise<View> {
    const { text, buttons = [] } =
      list.entries.length > 0
        ? listView(ctx, list, page, (label, target) => LIST.with(label, LIST_CODES[kind], target, packed))
        : {
            text: paragraphs(
              list.whenEmpty,
              this.scans.scanning && !isPersonal(kind) && ctx.t('stillIndexing'),
            ),
          };
    if (!list.followable || ctx.inGroup) return { text, buttons };
    const label = (await ctx.translator('devices'))(
      kind === 'search' ? 'follows.followSearch' : 'follows.follow',
    );
    return { text, buttons: [...buttons, [FOLLOW.with(label, list.followable, packed)]] };
  }
}
