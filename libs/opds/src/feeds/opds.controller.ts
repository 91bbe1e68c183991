import { Downloads } from '@anaquel/delivery';
import { translator } from '@anaquel/i18n';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Accepts } from '@anaquel/readers';
import { applyDecorators, Controller, Get, Header, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiParam, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { LISTS_BY_ID, type ListName, type NameList } from '../book-lists';
import { ACQUISITION, feedDocument, NAVIGATION, OPEN_SEARCH, openSearchDocument } from './atom';
import { Feeds } from './feeds';
import { OpdsCredential } from './opds-credential';
import { type FeedQuery, feedQuerySchema, type NamesFeedQuery, namesFeedQuerySchema } from './queries';

const nameListSchema = z.enum(['authors', 'series', 'tags']);

function FeedRoute(path: string, type: string, summary: string): MethodDecorator {
  return applyDecorators(
    Get(path),
    Header('content-type', `${type};charset=utf-8`),
    Header('cache-control', 'private, no-cache'),
    ApiOperation({ summary }),
    ApiOkResponse({ description: 'An XML document', content: { [type]: { schema: { type: 'string' } } } }),
  );
}

@ApiTags('OPDS')
@Access('reader')
@Accepts(OpdsCredential)
@Controller('opds')
export class OpdsController {
  constructor(
    private readonly feeds: Feeds,
    private readonly downloads: Downloads,
  ) {}

  @FeedRoute('', NAVIGATION, 'The OPDS 1.2 catalogue')
  async root(@CurrentCaller() caller: Caller): Promise<string> {
    return feedDocument(await this.feeds.root(caller));
  }

  @FeedRoute('opensearch.xml', OPEN_SEARCH, 'How to search the catalogue')
  async openSearch(@CurrentCaller() caller: Caller): Promise<string> {
    return openSearchDocument((await translator(caller.locale, 'devices'))('searchHint'));
  }

  @FeedRoute('search', ACQUISITION, 'Search results')
  async search(
    @CurrentCaller() caller: Caller,
    @Query({ schema: feedQuerySchema }) query: FeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.books(caller, 'search', query));
  }

  @FeedRoute('new', ACQUISITION, 'The newest books')
  async newest(
    @CurrentCaller() caller: Caller,
    @Query({ schema: feedQuerySchema }) query: FeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.books(caller, 'new', query));
  }

  @FeedRoute('best', ACQUISITION, 'The best known books')
  async best(
    @CurrentCaller() caller: Caller,
    @Query({ schema: feedQuerySchema }) query: FeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.books(caller, 'best', query));
  }

  @FeedRoute('favorites', ACQUISITION, "The caller's favourites")
  async favorites(
    @CurrentCaller() caller: Caller,
    @Query({ schema: feedQuerySchema }) query: FeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.books(caller, 'favorites', query));
  }

  @FeedRoute('lists', NAVIGATION, "Readers' and groups' lists")
  async curatedLists(
    @CurrentCaller() caller: Caller,
    @Query({ schema: feedQuerySchema.pick({ cursor: true }) }) { cursor }: FeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.curatedLists(caller, cursor));
  }

  @FeedRoute(':list', NAVIGATION, 'Authors, series or tags')
  async names(
    @CurrentCaller() caller: Caller,
    @Param('list', { schema: nameListSchema }) list: NameList,
    @Query({ schema: namesFeedQuerySchema }) query: NamesFeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.names(caller, list, query));
  }

  @FeedRoute(
    ':list/:id',
    ACQUISITION,
    "The books of an author, a series or a tag; a book's editions, or books like it; one of the caller's shelves, or a list",
  )
  async booksOf(
    @CurrentCaller() caller: Caller,
    @Param('list', { schema: z.enum(LISTS_BY_ID) }) list: ListName,
    @Param('id') id: string,
    @Query({ schema: feedQuerySchema }) query: FeedQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.books(caller, list, query, id));
  }

  @Get('books/:id/:format/:name')
  @ApiOperation({ summary: "A book's file, at a link that ends in its name" })
  @ApiParam({ name: 'name', description: 'Any file name' })
  @ApiOkResponse({ description: 'The file' })
  downloadNamed(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller, id, format, reply);
  }

  @Get('books/:id/:format')
  @ApiOperation({ summary: "A book's file, with Range support" })
  @ApiOkResponse({ description: 'The file' })
  download(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('format') format: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller, id, format, reply);
  }
}
