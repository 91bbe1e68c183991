import { namesQuerySchema } from '@anaquel/contracts';
import { Downloads } from '@anaquel/delivery';
import { translator } from '@anaquel/i18n';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Accepts } from '@anaquel/readers';
import { applyDecorators, Controller, Get, Header, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { type ListQuery, listQuerySchema, type SearchQuery, searchQuerySchema } from '../queries';
import { ACQUISITION, feedDocument, NAVIGATION, OPEN_SEARCH, openSearchDocument } from './atom';
import { Feeds, type NameList } from './feeds';
import { OpdsCredential } from './opds-credential';

const nameListSchema = z.enum(['authors', 'series', 'tags']);
const namesSchema = namesQuerySchema.omit({ limit: true });
type NamesQuery = z.infer<typeof namesSchema>;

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
    @Query({ schema: searchQuerySchema }) query: SearchQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.search(caller, query.q, query.cursor));
  }

  @FeedRoute('new', ACQUISITION, 'The newest books')
  async newest(
    @CurrentCaller() caller: Caller,
    @Query({ schema: listQuerySchema }) query: ListQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.newest(caller, query.cursor));
  }

  @FeedRoute('favorites', ACQUISITION, "The caller's favourites")
  async favorites(
    @CurrentCaller() caller: Caller,
    @Query({ schema: listQuerySchema }) query: ListQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.favorites(caller, query.cursor));
  }

  @FeedRoute(':list', NAVIGATION, 'Authors, series or tags')
  async names(
    @CurrentCaller() caller: Caller,
    @Param('list', { schema: nameListSchema }) list: NameList,
    @Query({ schema: namesSchema }) query: NamesQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.names(caller, list, query));
  }

  @FeedRoute(':list/:id', ACQUISITION, 'The books of an author, a series or a tag')
  async booksOf(
    @CurrentCaller() caller: Caller,
    @Param('list', { schema: nameListSchema }) list: NameList,
    @Param('id') id: string,
    @Query({ schema: listQuerySchema }) query: ListQuery,
  ): Promise<string> {
    return feedDocument(await this.feeds.booksOf(caller, list, id, query.cursor));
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
