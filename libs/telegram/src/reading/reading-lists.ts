import { READING_STATUSES, type ReadingStatus } from '@anaquel/contracts';
import { formatRating } from '@anaquel/i18n';
import { mapPage, Settings } from '@anaquel/platform';
import { Readings } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { authorsOf, LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { entryWith } from '../lists/book-entry';
import { LIST_CODES, type ListPage, type ListRequest } from '../lists/list';
import { miniAppUrl } from '../menus/menus';
import { bold, cut } from '../messages/text';
import { LIST } from '../readers/buttons';
import { EXPORT_READING, shelfLabel } from './buttons';
import { standingFacts } from './standing-text';

/** Reading, Want to read and Finished, each with buttons to the other two. */
@Injectable()
export class ReadingLists {
  constructor(
    private readonly readings: Readings,
    private readonly settings: Settings,
  ) {}

  async shelf(ctx: BotContext, { subject, window }: ListRequest): Promise<ListPage> {
    const t = await ctx.translator('reading');
    const status: ReadingStatus = READING_STATUSES.find((one) => one === subject) ?? 'reading';
    const page = this.readings.page(ctx.reader, status, window);
    const latest =
      status === 'reading' && window.offset === 0 && page.items.find(({ entry }) => entry.progress > 0);
    const app = miniAppUrl(this.settings);
    const resume = latest &&
      app && {
        text: cut(t('continueBook', { title: latest.book.title }), LABEL_LENGTH),
        web_app: { url: new URL(`/books/${latest.book.id}/read`, app).href },
      };
    const others = READING_STATUSES.filter((other) => other !== status);
    return {
      heading: bold(shelfLabel(t, status)),
      whenEmpty: t(`empty.${status}`),
      ...mapPage(page, ({ book, entry }) =>
        entryWith(
          book,
          [authorsOf(book), formatRating((entry.stars ?? 0) * 2)],
          standingFacts(entry, t, ctx.locale),
        ),
      ),
      buttonsAbove: [
        resume ? [resume] : [],
        others.map((other) => LIST.with(shelfLabel(t, other), LIST_CODES.shelf, 1, other)),
      ],
      buttonsBelow: [[EXPORT_READING.with(t('export.everything'))]],
    };
  }
}
