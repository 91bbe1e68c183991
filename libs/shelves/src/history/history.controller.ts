import { BookPresenter } from '@anaquel/catalog';
import {
  type HistoryItem,
  historyItemSchema,
  type Page,
  type PageQuery,
  pageQuerySchema,
  pageSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, mapPage } from '@anaquel/platform';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { History } from './history';

@ApiTags('Shelves')
@Access('reader')
@Controller('api/history')
export class HistoryController {
  constructor(
    private readonly history: History,
    private readonly presenter: BookPresenter,
  ) {}

  @Get()
  @ApiOperation({ summary: 'The books that the caller received, latest first' })
  @ApiOkResponse({ standardSchema: pageSchema(historyItemSchema) })
  list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: pageQuerySchema }) query: PageQuery,
  ): Page<HistoryItem> {
    return mapPage(this.history.page(caller, query), ({ book, format, receivedAt }) => ({
      book: this.presenter.item(book, caller),
      format,
      receivedAt: receivedAt.toISOString(),
    }));
  }
}
