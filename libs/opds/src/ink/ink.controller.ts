import { type Book, Catalog, fold } from '@anaquel/catalog';
import { Downloads } from '@anaquel/delivery';
import { translator } from '@anaquel/i18n';
import { Access, type Caller, CurrentCaller, UrlSigner } from '@anaquel/platform';
import { Accepts } from '@anaquel/readers';
import { Favorites } from '@anaquel/shelves';
import { applyDecorators, Controller, Get, Header, Param, Query, Res, UseFilters } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { pageUrl } from '../page-url';
import { type ListQuery, listQuerySchema, type SearchQuery, searchQuerySchema } from '../queries';
import { DeviceCookie } from './device-cookie';
import { booksPage, HTML } from './ink-pages';
import { InkFilter } from './ink.filter';

/** E-ink scrolls badly, so pages are short. */
const BOOKS_PER_PAGE = 8;
const LINK_SECONDS = 3600;

function PageRoute(path: string, summary: string): MethodDecorator {
  return applyDecorators(
    Get(path),
    Header('content-type', HTML),
    Header('cache-control', 'private, no-cache'),
    ApiOperation({ summary }),
    ApiOkResponse({
      description: 'A page without scripts',
      content: { [HTML]: { schema: { type: 'string' } } },
    }),
  );
}

@ApiTags('E-ink page')
@Access('reader')
@Accepts(DeviceCookie)
@UseFilters(InkFilter)
@Controller('ink')
export class InkController {
  constructor(
    private readonly catalog: Catalog,
    private readonly favoriteBooks: Favorites,
    private readonly downloads: Downloads,
    private readonly signer: UrlSigner,
  ) {}

  @PageRoute('', 'The newest books, or search results; the pairing form for an unknown device')
  async books(
    @CurrentCaller() caller: Caller,
    @Query({ schema: searchQuerySchema }) { q, cursor }: SearchQuery,
  ): Promise<string> {
    const t = await translator(caller.locale, 'devices');
    const page = this.catalog.books(caller.scope, { q, cursor, limit: BOOKS_PER_PAGE });
    return booksPage(caller.locale, {
      title: q?.trim() ? t('resultsFor', { query: page.correctedQuery ?? q }) : t('lists.new'),
      query: q,
      books: page.items,
      nextUrl: page.nextCursor && pageUrl('/ink', { q, cursor: page.nextCursor }),
      fileUrl: (book, format) => this.fileUrl(caller, book, format),
    });
  }

  @PageRoute('favorites', "The reader's favourites")
  async favorites(
    @CurrentCaller() caller: Caller,
    @Query({ schema: listQuerySchema }) { cursor }: ListQuery,
  ): Promise<string> {
    const t = await translator(caller.locale, 'devices');
    const page = this.favoriteBooks.page(caller, { cursor, limit: BOOKS_PER_PAGE });
    return booksPage(caller.locale, {
      title: t('lists.favorites'),
      books: page.items,
      nextUrl: page.nextCursor && pageUrl('/ink/favorites', { cursor: page.nextCursor }),
      fileUrl: (book, format) => this.fileUrl(caller, book, format),
    });
  }

  @Get('books/:id/:format/:name')
  @Access('signed')
  @ApiOperation({ summary: "A book's file" })
  @ApiParam({ name: 'name', description: 'Any file name' })
  @ApiOkResponse({ description: 'The file' })
  download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller, id, format, reply);
  }

  /** Signed and ending in a file name, for devices that download without the cookie or name files after the URL. */
  private fileUrl(caller: Caller, book: Book, format: string): string {
    const stem =
      fold(book.title)
        .match(/[a-z0-9]+/g)
        ?.join('-')
        .slice(0, 60) ?? book.id;
    const extension = encodeURIComponent(format === 'kepub' ? 'kepub.epub' : format);
    const path = `/ink/books/${book.id}/${encodeURIComponent(format)}/${stem}.${extension}`;
    return this.signer.sign(path, caller, LINK_SECONDS);
  }
}
