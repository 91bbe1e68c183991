import {
  type NameCount,
  nameCountSchema,
  type NamesQuery,
  namesQuerySchema,
  type Page,
  pageSchema,
} from '@anaquel/contracts';
import { Access, type Caller, CurrentCaller, Problem } from '@anaquel/platform';
import { Controller, Get, Param, Query, type Type } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { NameKind } from '../browse/one-name';
import { Catalog } from '../catalog';

const namePageSchema = pageSchema(nameCountSchema);

function namesController(kind: NameKind, plural: string): Type {
  @ApiTags('Books')
  @Access('reader')
  @Controller(`api/${plural}`)
  class NamesController {
    constructor(private readonly catalog: Catalog) {}

    @Get()
    @ApiOperation({ summary: `The ${plural}, with their numbers of books` })
    @ApiOkResponse({ standardSchema: namePageSchema })
    list(
      @CurrentCaller() caller: Caller,
      @Query({ schema: namesQuerySchema }) query: NamesQuery,
    ): Promise<Page<NameCount>> {
      return this.catalog.names(caller.scope, kind, { ...query, preferences: caller });
    }

    @Get(':id')
    @ApiOperation({ summary: `One ${kind}, by id or name` })
    @ApiOkResponse({ standardSchema: nameCountSchema })
    one(@CurrentCaller() caller: Caller, @Param('id') id: string): NameCount {
      const name = this.catalog.name(caller.scope, kind, id);
      if (!name) throw new Problem(404, `${kind}-not-found`, `There is no such ${kind}.`);
      return name;
    }
  }
  // OpenAPI names each operation after its class.
  const name = `${plural[0]!.toUpperCase()}${plural.slice(1)}Controller`;
  return Object.defineProperty(NamesController, 'name', { value: name });
}

export const namesControllers = [
  namesController('author', 'authors'),
  namesController('series', 'series'),
  namesController('tag', 'tags'),
];
