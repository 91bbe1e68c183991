import { Catalog } from '@anaquel/catalog';
import {
  type Mark,
  type MarkContent,
  markContentSchema,
  markIdSchema,
  type Marks,
  markSchema,
  marksSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Body, Controller, Delete, Get, HttpCode, Param, Put } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { visibleBook } from '../visible-book';
import { BookMarks } from './book-marks';

@ApiTags('Reading')
@Access('reader')
@Controller('api/books/:id/marks')
export class MarksController {
  constructor(
    private readonly marks: BookMarks,
    private readonly catalog: Catalog,
  ) {}

  @Get()
  @ApiOperation({ summary: "The caller's bookmarks and highlights in a book" })
  @ApiOkResponse({ standardSchema: marksSchema })
  list(@CurrentCaller() caller: Caller, @Param('id') id: string): Marks {
    return { items: this.marks.of(caller.readerId, visibleBook(this.catalog, caller, id).id) };
  }

  @Put(':mark')
  @ApiOperation({ summary: 'Add or change a bookmark or a highlight' })
  @ApiOkResponse({ standardSchema: markSchema })
  put(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Param('mark', { schema: markIdSchema }) mark: string,
    @Body({ schema: markContentSchema }) content: MarkContent,
  ): Mark {
    return this.marks.put(caller.readerId, visibleBook(this.catalog, caller, id).id, mark, content);
  }

  @Delete(':mark')
  @HttpCode(204)
  @ApiOperation({ summary: 'Remove a bookmark or a highlight' })
  @ApiNoContentResponse({ description: 'Removed' })
  remove(@CurrentCaller() caller: Caller, @Param('id') id: string, @Param('mark') mark: string): void {
    this.marks.remove(caller.readerId, visibleBook(this.catalog, caller, id).id, mark);
  }
}
