import { Catalog } from '@anaquel/catalog';
import {
  type Page,
  pageSchema,
  WHOLE_CATALOG,
  type Wish,
  type WishDecline,
  wishDeclineSchema,
  type WishDetails,
  wishDetailsSchema,
  type WishesQuery,
  wishesQuerySchema,
  type WishMeeting,
  wishMeetingSchema,
  type WishRequest,
  wishRequestSchema,
  wishSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Get, HttpCode, Param, ParseIntPipe, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { WishAnswers, type WishOutcome } from './wish-answers';
import { Wishes } from './wishes';

@ApiTags('Wishes')
@Access('admin')
@Controller('api')
export class WishesController {
  constructor(
    private readonly wishes: Wishes,
    private readonly answers: WishAnswers,
    private readonly catalog: Catalog,
  ) {}

  @Post('wishes')
  @Access('reader')
  @ApiOperation({ summary: 'Ask for a book that the library lacks. Admins see who asked' })
  @ApiCreatedResponse({ standardSchema: wishSchema })
  ask(@CurrentCaller() caller: Caller, @Body({ schema: wishRequestSchema }) { text }: WishRequest): Wish {
    return this.wishes.ask(caller, text);
  }

  @Get('admin/wishes')
  @ApiOperation({ summary: 'Open wishes by their votes, then the others, latest first' })
  @ApiOkResponse({ standardSchema: pageSchema(wishDetailsSchema) })
  list(@Query({ schema: wishesQuerySchema }) query: WishesQuery): Page<WishDetails> {
    return this.wishes.page(query);
  }

  @Post('admin/wishes/:id/meet')
  @HttpCode(200)
  @ApiOperation({ summary: 'Meet a wish with a book of the library' })
  @ApiOkResponse({ standardSchema: wishDetailsSchema })
  meet(
    @Param('id', ParseIntPipe) id: number,
    @Body({ schema: wishMeetingSchema }) { bookId }: WishMeeting,
  ): WishDetails {
    const book = this.catalog.book(WHOLE_CATALOG, bookId);
    if (!book) throw new Problem(404, 'book-not-found', 'There is no such book.');
    return this.after(id, this.answers.meet(id, book.id));
  }

  @Post('admin/wishes/:id/decline')
  @HttpCode(200)
  @ApiOperation({ summary: 'Decline a wish. Those who asked read the reason' })
  @ApiOkResponse({ standardSchema: wishDetailsSchema })
  decline(
    @Param('id', ParseIntPipe) id: number,
    @Body({ schema: wishDeclineSchema }) { reason }: WishDecline,
  ): WishDetails {
    return this.after(id, this.answers.decline(id, reason));
  }

  private after(id: number, outcome: WishOutcome): WishDetails {
    const wish = this.wishes.get(id);
    if (!wish) throw new Problem(404, 'wish-not-found', 'There is no such wish.');
    if (outcome === 'closed') throw new Problem(409, 'wish-closed', 'This wish has been answered already.');
    if (outcome === 'out-of-scope')
      throw new Problem(409, 'wish-out-of-scope', 'Nobody who asked may see this book.');
    return wish;
  }
}
