import {
  type BookParts,
  bookPartsSchema,
  type PartQuery,
  partQuerySchema,
  type PartsQuery,
  partsQuerySchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller } from '@anaquel/platform';
import { Accepts } from '@anaquel/readers';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { PartLinks, type PartsOf } from './part-links';
import { Parts } from './parts';

@ApiTags('Deliveries')
@Controller('api')
@Access('reader')
export class PartsController {
  constructor(private readonly parts: Parts) {}

  @Get('books/:id/parts')
  @ApiOperation({ summary: 'Open a book for reading: its sections and contents. It counts as a download' })
  @ApiOkResponse({ standardSchema: bookPartsSchema })
  open(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: partsQuerySchema }) { format }: PartsQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<BookParts> {
    return this.parts.open(caller, id, format, reply);
  }

  /** Its addresses come from `open`. */
  @Get('parts/:id/:format/:stamp/:signature/*')
  @Accepts(PartLinks)
  @ApiExcludeEndpoint()
  part(
    @CurrentCaller() caller: Caller,
    @Query({ schema: partQuerySchema }) query: PartQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const params = reply.request.params as PartsOf & { '*': string };
    return this.parts.send(caller, params, params['*'], query, reply);
  }
}
