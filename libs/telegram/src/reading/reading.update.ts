import { type Book, Catalog } from '@anaquel/catalog';
import { READING_STATUSES, type ReadingChange, readingChangeSchema } from '@anaquel/contracts';
import { Access, isRefusal } from '@anaquel/platform';
import { BookMarks, type ExportFile, ReadingExports, Readings } from '@anaquel/shelves';
import { Action, Command, Ctx, Update } from 'nestjs-telegraf';
import { DOT, LABEL_LENGTH } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { InMenu, OnlyIn } from '../handling/decorators';
import { Lists } from '../lists/lists';
import { bold, cut, italic, joined, lines, paragraphs } from '../messages/text';
import { ticked, type View } from '../messages/view';
import { BOOK } from '../readers/buttons';
import { EXPORT_READING, MY_BOOK, RATE, SEND_NOTES, SHELVE, shelfLabel } from './buttons';
import { standingFacts } from './standing-text';

const TITLE_LENGTH = 200;

/** A reader's shelves, ratings and notes. */
@Update()
@Access('reader')
@OnlyIn('private')
export class ReadingUpdate {
  constructor(
    private readonly catalog: Catalog,
    private readonly readings: Readings,
    private readonly marks: BookMarks,
    private readonly files: ReadingExports,
    private readonly lists: Lists,
  ) {}

  @Command('reading')
  @InMenu('reading', (t) => t('command'))
  reading(@Ctx() ctx: BotContext): Promise<void> {
    return this.lists.show(ctx, 'shelf', 'reading');
  }

  @Action(MY_BOOK.trigger)
  open(@Ctx() ctx: BotContext): Promise<void> {
    return this.withBook(ctx, async (book) => ctx.say(await this.view(ctx, book)));
  }

  @Action(SHELVE.trigger)
  shelve(@Ctx() ctx: BotContext): Promise<void> {
    return this.change(ctx, { status: ctx.fields[1] || null });
  }

  @Action(RATE.trigger)
  rate(@Ctx() ctx: BotContext): Promise<void> {
    return this.change(ctx, { stars: Number(ctx.fields[1]) || null });
  }

  @Action(SEND_NOTES.trigger)
  sendNotes(@Ctx() ctx: BotContext): Promise<void> {
    return this.withBook(ctx, (book) => this.send(ctx, this.files.notes(ctx.reader, book)));
  }

  @Action(EXPORT_READING.trigger)
  sendEverything(@Ctx() ctx: BotContext): Promise<void> {
    return this.send(ctx, this.files.everything(ctx.reader));
  }

  private withBook(ctx: BotContext, work: (book: Book) => Promise<void>): Promise<void> {
    const book = this.catalog.book(ctx.reader.scope, ctx.fields[0] ?? '');
    return book ? work(book) : ctx.tell(ctx.t('card.gone'));
  }

  private change(ctx: BotContext, tapped: Partial<Record<keyof ReadingChange, unknown>>): Promise<void> {
    const { data: change } = readingChangeSchema.safeParse(tapped);
    if (!change) return ctx.tell(ctx.t('expiredButton'));
    return this.withBook(ctx, async (book) => {
      try {
        this.readings.change(ctx.reader.readerId, book, change);
      } catch (error) {
        if (!isRefusal(error, 'shelf-full')) throw error;
        return ctx.tell((await ctx.translator('reading'))('shelfFull'));
      }
      await ctx.edit(await this.view(ctx, book));
    });
  }

  private async send(ctx: BotContext, file: ExportFile): Promise<void> {
    try {
      await this.files.sendToChat(ctx.reader, file);
    } catch (error) {
      if (!isRefusal(error, 'not-sent')) throw error;
      await ctx.tell(error.message);
    }
  }

  /** Tapping the rating that is set takes it away. */
  private async view(ctx: BotContext, book: Book): Promise<View> {
    const t = await ctx.translator('reading');
    const { readerId } = ctx.reader;
    const state = this.readings.of(readerId, book.id);
    const members = this.readings.membersRating(book.id);
    const next = this.readings.nextInSeries(ctx.reader, book);
    return {
      text: paragraphs(
        lines(
          bold(cut(book.title, TITLE_LENGTH)),
          state.status && joined(DOT, [shelfLabel(t, state.status), ...standingFacts(state, t, ctx.locale)]),
          members && t('rating.members', { stars: members.stars, count: members.ratings }),
        ),
        italic(t('rating.hint')),
      ),
      buttons: [
        READING_STATUSES.map((status) =>
          SHELVE.with(ticked(t(`shelves.${status}`), status === state.status), book.id, status),
        ),
        [1, 2, 3, 4, 5].map((stars) =>
          RATE.with(
            `${stars <= (state.stars ?? 0) ? '★' : '☆'} ${stars}`,
            book.id,
            stars === state.stars ? 0 : stars,
          ),
        ),
        next ? [BOOK.with(cut(ctx.t('card.next', { title: next.title }), LABEL_LENGTH), next.id)] : [],
        this.marks.count(readerId, book.id) > 0 ? [SEND_NOTES.with(t('notes.send'), book.id)] : [],
        state.status ? [SHELVE.with(t('unshelve'), book.id, '')] : [],
      ],
    };
  }
}
