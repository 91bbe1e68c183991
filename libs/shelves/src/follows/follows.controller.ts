import {
  type Follow,
  type FollowRequest,
  followRequestSchema,
  followSchema,
  type FollowsQuery,
  followsQuerySchema,
  MAX_FOLLOWS,
  type Page,
  pageSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Body, Controller, Delete, Get, HttpCode, Param, ParseIntPipe, Post, Query } from '@nestjs/common';
import {
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import { type FollowRefusal, Follows } from './follows';

const REFUSALS: Record<FollowRefusal, [status: number, detail: string]> = {
  'no-chat': [409, 'News of follows goes to a Telegram chat, and this caller has none.'],
  'not-found': [404, 'There is no such author or series, or the search has no words.'],
  'too-many-follows': [409, `A reader can have ${MAX_FOLLOWS} follows.`],
};

@ApiTags('Shelves')
@Access('reader')
@Controller('api/follows')
export class FollowsController {
  constructor(private readonly follows: Follows) {}

  @Get()
  @ApiOperation({ summary: 'What the caller follows, latest first' })
  @ApiOkResponse({ standardSchema: pageSchema(followSchema) })
  async list(
    @CurrentCaller() caller: Caller,
    @Query({ schema: followsQuerySchema }) query: FollowsQuery,
  ): Promise<Page<Follow>> {
    const { kind, target } = query;
    if (!kind || !target) return this.follows.page(caller.readerId, query);
    const follow = await this.follows.find(caller, { kind, target });
    return { items: follow ? [follow] : [], nextCursor: null };
  }

  @Post()
  @ApiOperation({ summary: 'Follow an author, a series or a search' })
  @ApiCreatedResponse({ standardSchema: followSchema })
  add(
    @CurrentCaller() caller: Caller,
    @Body({ schema: followRequestSchema }) request: FollowRequest,
  ): Follow {
    const follow = this.follows.add(caller, request);
    if (typeof follow !== 'string') return follow;
    const [status, detail] = REFUSALS[follow];
    throw new Problem(status, follow, detail);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Stop following' })
  @ApiNoContentResponse({ description: 'Not followed any more' })
  remove(@CurrentCaller() caller: Caller, @Param('id', ParseIntPipe) id: number): Promise<void> {
    return this.follows.remove(caller.readerId, id);
  }
}
