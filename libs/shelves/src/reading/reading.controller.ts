import { type Book, BookPresenter, Catalog } from '@anaquel/catalog';
import {
  type Page,
  pageSchema,
  type Reading,
  type ReadingChange,
  readingChangeSchema,
  type ReadingQuery,
  readingQuerySchema,
  readingSchema,
  type ShelvedBook,
  shelvedBookSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, mapPage } from '@anaquel/platform';
import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { visibleBook } from '../visible-book';
import { type ReadingState, standingOf } from './reading-state';
import { Readings } from './readings';

@ApiTags('Reading')
@Access('reader')
@Controller('api')
export class ReadingController {
  constructor(
    private readonly readings: Readings,
    private readonly catalog: Catalog,
    private readonly presenter: BookPresenter,
  ) {}

  @Get('reading')
  @ApiOperation({ summary: 'What the caller is reading, wants to read or has read, latest first' })
  @ApiOkResponse({ standardSchema: pageSchema(shelvedBookSchema) })
  shelf(
    @CurrentCaller() caller: Caller,
    @Query({ schema: readingQuerySchema }) query: ReadingQuery,
  ): Page<ShelvedBook> {
    return mapPage(this.readings.page(caller, query.status, query), ({ book, entry }) => ({
      book: this.presenter.item(book, caller),
      ...standingOf(entry),
    }));
  }

  @Get('books/:id/reading')
  @ApiOperation({ summary: "The caller's place in a book, its shelf and their rating" })
  @ApiOkResponse({ standardSchema: readingSchema })
  find(@CurrentCaller() caller: Caller, @Param('id') id: string): Reading {
    const book = visibleBook(this.catalog, caller, id);
    return this.present(caller, book, this.readings.of(caller.readerId, book.id));
  }

  @Put('books/:id/reading')
  @ApiOperation({ summary: 'Save a place, shelve a book or rate it' })
  @ApiOkResponse({ standardSchema: readingSchema })
  change(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body({ schema: readingChangeSchema }) change: ReadingChange,
  ): Reading {
    const book = visibleBook(this.catalog, caller, id);
    const { state, conflict } = this.readings.change(caller.readerId, book, change);
    return { ...this.present(caller, book, state), ...(conflict && { conflict }) };
  }

  private present(caller: Caller, book: Book, state: ReadingState): Reading {
    const { place, device, deviceId, revision } = state;
    const next = this.readings.nextInSeries(caller, book);
    return {
      ...standingOf(state),
      ...{ place, device, deviceId, revision },
      members: this.readings.membersRating(book.id),
      nextInSeries: next && this.presenter.item(next, caller),
    };
  }
}
