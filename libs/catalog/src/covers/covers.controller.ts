import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Catalog } from '../catalog';
import { Covers } from './covers';

const WEEK_SECONDS = 604_800;

const coverQuerySchema = z.object({
  size: z
    .enum(['small', 'medium', 'large'])
    .default('medium')
    .describe('At most 160, 320 or 640 pixels wide'),
});

@ApiTags('Books')
@Controller('api/books')
export class CoversController {
  constructor(
    private readonly catalog: Catalog,
    private readonly covers: Covers,
  ) {}

  @Get(':id/cover')
  @Access('signed')
  @ApiOperation({ summary: "A book's cover" })
  @ApiProduces('image/jpeg')
  @ApiOkResponse({ schema: { type: 'string', format: 'binary' } })
  async cover(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: coverQuerySchema }) { size }: z.infer<typeof coverQuerySchema>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const book = this.catalog.book(caller.scope, id);
    if (!book) throw new Problem(404, 'book-not-found', 'There is no such book.');
    const etag = `"${this.covers.keyOf(book, size)}"`;
    const headers = { etag, 'cache-control': `private, max-age=${WEEK_SECONDS}` };
    if (reply.request.headers['if-none-match']?.includes(etag))
      return reply.code(304).headers(headers).send();
    const jpeg = await this.covers.thumbnail(book, size);
    if (!jpeg) throw new Problem(404, 'cover-not-found', 'This book has no cover that can be read now.');
    return reply.headers(headers).type('image/jpeg').send(jpeg);
  }
}
