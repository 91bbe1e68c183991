import { type BookQuery, type BookResults, Catalog } from '@anaquel/catalog';
import { baseLanguage } from '@anaquel/i18n';
import { mapPage } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { authorsOf, DOT, editionOf, fileLabel, ICONS, LABEL_LENGTH } from '../cards/book-text';
import { Cards } from '../cards/cards';
import { FOLLOW } from '../follows/buttons';
import type { BotContext } from '../handling/bot-context';
import { Welcome } from '../menus/welcome';
import { bold, cut, italic, lines, paragraphs, type Text } from '../messages/text';
import type { Keyboard } from '../messages/view';
import { OFFER_SERIES } from '../readers/buttons';
import { WISH } from '../wishes/buttons';
import { bookEntry, entryWith } from './book-entry';
import { goneList, type ListKind, type ListPage, type ListRequest, openList, pageOf } from './list';
import { ListSubjects } from './list-subjects';
import { ALL_LANGUAGES, type NarrowingChoices } from './narrowing';

const QUOTED_LENGTH = 80;
const NEAREST_SHOWN = 3;
const MOST_SIMILAR = 20;
/** How many of a list's books decide which languages and formats it can be kept to. */
const SAMPLE_SIZE = 40;

/** The lists that can be narrowed, as queries of the catalogue. */
const QUERIES = {
  search: (q) => ({ q }),
  author: (author) => ({ author, sort: 'best' }),
  series: (series) => ({ series }),
  tag: (tag) => ({ tag, sort: 'best' }),
  new: () => ({ sort: 'newest' }),
  best: () => ({ sort: 'best' }),
} satisfies Partial<Record<ListKind, (subject: string) => BookQuery>>;
type QueryKind = keyof typeof QUERIES;

function countedName({ t }: BotContext, { name, books }: { name: string; books: number }): Text {
  return [bold(cut(name, QUOTED_LENGTH)), DOT, t('list.books', { count: books })];
}

function hasSeveralLanguages({ items }: BookResults): boolean {
  return new Set(items.flatMap(({ language }) => language ?? [])).size > 1;
}

/** Lists of the catalogue's books, one row for each work. */
@Injectable()
export class BookLists {
  constructor(
    private readonly catalog: Catalog,
    private readonly subjects: ListSubjects,
    private readonly cards: Cards,
    private readonly welcome: Welcome,
  ) {}

  async search(ctx: BotContext, request: ListRequest): Promise<ListPage> {
    const { t } = ctx;
    const found = this.find(ctx, 'search', request);
    const { items, named, correctedQuery } = found;
    const isNarrowed = Boolean(request.narrowing.language ?? request.narrowing.format);
    if (found.smallTalk && (found.unsure || items.length === 0)) {
      return { ...goneList(ctx), instead: () => this.welcome.prompt(ctx) };
    }
    if (found.unsure || items.length === 0)
      return isNarrowed ? goneList(ctx) : this.notHere(ctx, request.subject, found);

    const query = cut(request.subject, QUOTED_LENGTH);
    const heading = correctedQuery
      ? t('list.corrected', { query, corrected: cut(correctedQuery, QUOTED_LENGTH) })
      : t('list.results', { query });
    const only = items.length === 1 && !named && !correctedQuery ? items[0] : undefined;
    return {
      ...this.page(
        ctx,
        'search',
        found,
        paragraphs(heading, named && [ICONS[named.kind], ' ', countedName(ctx, named)]),
      ),
      buttonsAbove: named && [
        [openList(cut(`${ICONS[named.kind]} ${named.name}`, LABEL_LENGTH), named.kind, named.id)],
      ],
      instead: only && (() => this.cards.show(ctx, only.id)),
    };
  }

  library(ctx: BotContext, kind: 'new' | 'best', request: ListRequest): ListPage {
    const page = this.page(ctx, kind, this.find(ctx, kind, request), bold(ctx.t(`list.${kind}`)));
    return { ...page, whenEmpty: ctx.t('list.noBooks') };
  }

  async author(ctx: BotContext, request: ListRequest): Promise<ListPage> {
    const { reader, preferences, t } = ctx;
    const author = this.catalog.name(reader.scope, 'author', request.subject);
    if (!author) return goneList(ctx);
    const series = await this.catalog.names(reader.scope, 'series', {
      author: author.id,
      limit: 1,
      preferences,
    });
    return {
      ...this.page(ctx, 'author', this.find(ctx, 'author', request), countedName(ctx, author)),
      buttonsBelow: [
        series.items.map(() =>
          openList(`${ICONS.series} ${t('browse.series')}`, 'seriesOfAuthor', author.id),
        ),
        ...(await this.followButton(ctx, 'author', author.id)),
      ],
    };
  }

  async series(ctx: BotContext, request: ListRequest): Promise<ListPage> {
    const series = this.catalog.name(ctx.reader.scope, 'series', request.subject);
    if (!series) return goneList(ctx);
    return {
      ...this.page(ctx, 'series', this.find(ctx, 'series', request), countedName(ctx, series)),
      buttonsBelow: [
        series.books > 1 ? [OFFER_SERIES.with(`⬇️ ${ctx.t('series.sendAll')}`, series.id)] : [],
        ...(await this.followButton(ctx, 'series', series.id)),
      ],
    };
  }

  tag(ctx: BotContext, request: ListRequest): ListPage {
    const tag = this.catalog.name(ctx.reader.scope, 'tag', request.subject);
    if (!tag) return goneList(ctx);
    const { parent } = tag;
    return {
      ...this.page(ctx, 'tag', this.find(ctx, 'tag', request), countedName(ctx, tag)),
      buttonsBelow: [
        [
          ...(parent ? [openList(cut(`↑ ${parent.name}`, LABEL_LENGTH), 'tag', parent.id)] : []),
          ...(tag.hasChildren ? [openList(`${ICONS.tag} ${ctx.t('list.subtags')}`, 'subtags', tag.id)] : []),
        ],
      ],
    };
  }

  editions(ctx: BotContext, { subject, window }: ListRequest): ListPage {
    const { reader, preferences, locale, t } = ctx;
    const book = this.catalog.book(reader.scope, subject);
    if (!book) return goneList(ctx);
    const editions = [book, ...this.catalog.editions(reader.scope, book.id, preferences)];
    return {
      heading: t('list.editionsOf', { title: cut(book.title, QUOTED_LENGTH) }),
      whenEmpty: t('list.gone'),
      ...mapPage(pageOf(editions, window), (edition) =>
        entryWith(
          edition,
          [
            edition.authors.length > 1 && authorsOf(edition),
            editionOf(edition, locale),
            edition.publisher && cut(edition.publisher, QUOTED_LENGTH),
          ],
          edition.files.map((file) => fileLabel(file, locale, ' ')),
        ),
      ),
    };
  }

  similar(ctx: BotContext, { subject, window }: ListRequest): ListPage {
    const { reader, preferences, t } = ctx;
    const book = this.catalog.book(reader.scope, subject);
    if (!book) return goneList(ctx);
    const title = cut(book.title, QUOTED_LENGTH);
    const similar = this.catalog.similar(reader.scope, book.id, { limit: MOST_SIMILAR, preferences });
    return {
      heading: t('list.similar', { title }),
      whenEmpty: t('list.noSimilar', { title }),
      ...mapPage(pageOf(similar, window), (other) => bookEntry(ctx, other)),
    };
  }

  /** Only languages and formats that the list has are offered, so that no first choice leads to nothing. */
  narrowingChoices(ctx: BotContext, kind: ListKind, subject: string): NarrowingChoices | null {
    if (!(kind in QUERIES)) return null;
    const { reader, preferences, locale } = ctx;
    const sample = (language: string, limit: number): BookResults['items'] =>
      this.catalog.books(reader.scope, { ...QUERIES[kind as QueryKind](subject), language, limit }).items;
    const books = sample(ALL_LANGUAGES, SAMPLE_SIZE);
    const reading = preferences?.readingLanguages ?? [];
    const own = [...new Set([...reading, baseLanguage(locale)])].filter(
      (language) => sample(language, 1).length > 0,
    );
    const others = books.flatMap(({ language }) => (language ? baseLanguage(language) : []));
    const languages = [...(reading.length > 0 ? [ALL_LANGUAGES] : []), ...own, ...others];
    return { canSort: kind !== 'series', languages, books };
  }

  private find(
    { reader, preferences }: BotContext,
    kind: QueryKind,
    { subject, narrowing, window }: ListRequest,
  ): BookResults {
    const query: BookQuery = QUERIES[kind](subject);
    return this.catalog.books(reader.scope, {
      ...query,
      ...narrowing,
      ...window,
      sort: narrowing.sort ?? query.sort,
      group: 'works',
      preferences,
      asker: reader.readerId,
    });
  }

  private page(ctx: BotContext, kind: QueryKind, found: BookResults, heading: Text): ListPage {
    return {
      heading: lines(heading, found.keptToLanguages && italic(ctx.t('list.keptToLanguages'))),
      whenEmpty: ctx.t('list.gone'),
      canNarrow:
        found.keptToLanguages ?? (kind === 'series' ? hasSeveralLanguages(found) : found.nextCursor !== null),
      ...mapPage(found, (book) => bookEntry(ctx, book, kind)),
    };
  }

  /** The nearest books are a guess, so there are few, and they come after the offer. */
  private async notHere(ctx: BotContext, q: string, { items, wanted = q }: BookResults): Promise<ListPage> {
    const t = await ctx.translator('wishes');
    const notHere = [ctx.t('list.notHere', { query: cut(wanted, QUOTED_LENGTH) }), t('reader.offer')].join(
      '\n',
    );
    return {
      heading: paragraphs(notHere, ctx.t('list.nearest')),
      whenEmpty: notHere,
      buttonsAbove: [[WISH.with(t('reader.button'), await this.subjects.pack(ctx, wanted))]],
      items: items.slice(0, NEAREST_SHOWN).map((book) => bookEntry(ctx, book)),
      nextCursor: null,
    };
  }

  private async followButton(ctx: BotContext, kind: 'author' | 'series', target: string): Promise<Keyboard> {
    if (ctx.inGroup) return [];
    const label = (await ctx.translator('devices'))('follows.follow');
    return [[FOLLOW.with(label, kind, await this.subjects.pack(ctx, target))]];
  }
}
