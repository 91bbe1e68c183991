import { Catalog, type NameKind } from '@anaquel/catalog';
import type { NamesQuery } from '@anaquel/contracts';
import { mapPage, type PageWindow } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { DOT } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { bold, cut, type Text } from '../messages/text';
import { goneList, type ListPage, type ListRequest, openList } from './list';

/** With its count, about what a phone shows of a button. */
const NAME_LENGTH = 40;
const QUOTED_LENGTH = 80;

/** Lists of authors, series and tags, the largest first. */
@Injectable()
export class NameLists {
  constructor(private readonly catalog: Catalog) {}

  /** Those that match the subject, or all of them without one. */
  matching(ctx: BotContext, kind: NameKind, { subject: q, window }: ListRequest): Promise<ListPage> {
    const heading = q ? ctx.t('list.results', { query: cut(q, QUOTED_LENGTH) }) : ctx.t(`list.top.${kind}`);
    return this.page(ctx, kind, heading, { q: q || undefined, tree: kind === 'tag' || undefined, ...window });
  }

  async seriesOfAuthor(ctx: BotContext, { subject, window }: ListRequest): Promise<ListPage> {
    const author = this.catalog.name(ctx.reader.scope, 'author', subject);
    if (!author) return goneList(ctx);
    const heading = [bold(cut(author.name, QUOTED_LENGTH)), DOT, ctx.t('browse.series')];
    return this.page(ctx, 'series', heading, { author: author.id, ...window });
  }

  async subtags(ctx: BotContext, { subject, window }: ListRequest): Promise<ListPage> {
    const tag = this.catalog.name(ctx.reader.scope, 'tag', subject);
    if (!tag) return goneList(ctx);
    return this.page(ctx, 'tag', bold(cut(tag.name, QUOTED_LENGTH)), { parent: tag.id, ...window });
  }

  private async page(
    { t, reader, preferences }: BotContext,
    kind: NameKind,
    heading: Text,
    query: Partial<NamesQuery> & PageWindow,
  ): Promise<ListPage> {
    const found = await this.catalog.names(reader.scope, kind, {
      ...query,
      sort: 'books',
      preferences: query.q ? undefined : preferences,
    });
    return {
      heading,
      whenEmpty: t('list.noNames'),
      ...mapPage(found, ({ id, name, label = name, by, books }) => {
        const shown = (query.q ? name : label) + (by ? ` (${by})` : '');
        return openList(cut(shown, NAME_LENGTH) + DOT + t('list.books', { count: books }), kind, id);
      }),
    };
  }
}
