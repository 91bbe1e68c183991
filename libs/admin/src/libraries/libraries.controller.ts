import {
  type DeletionQuery,
  deletionQuerySchema,
  type IngestStatus,
  ingestStatusSchema,
  libraryPageSchema,
  type LibraryStatus,
  type Page,
  type PageQuery,
  pageQuerySchema,
  type ScanProblem,
  scanProblemPageSchema,
} from '@anaquel/contracts';
import { ScanJournal, Scans } from '@anaquel/ingest';
import { Access, positionOfCursor, Problem } from '@anaquel/platform';
import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';

@ApiTags('Admin: libraries')
@Access('admin')
@Controller('api/admin')
export class LibrariesController {
  constructor(
    private readonly scans: Scans,
    private readonly journal: ScanJournal,
  ) {}

  @Post('scans')
  @HttpCode(202)
  @ApiOperation({ summary: 'Scan every library' })
  @ApiAcceptedResponse({ standardSchema: ingestStatusSchema })
  scanAll(): IngestStatus {
    void this.scans.request();
    return this.scans.status();
  }

  @Get('libraries')
  @ApiOperation({ summary: 'List the libraries being served' })
  @ApiOkResponse({ standardSchema: libraryPageSchema })
  list(@Query({ schema: pageQuerySchema }) { limit, cursor }: PageQuery): Page<LibraryStatus> {
    const libraries = this.scans.libraries();
    const start = positionOfCursor(cursor) ?? 0;
    const end = start + limit;
    return { items: libraries.slice(start, end), nextCursor: end < libraries.length ? String(end) : null };
  }

  @Post('libraries/:id/scans')
  @HttpCode(202)
  @ApiOperation({ summary: 'Scan one library' })
  @ApiAcceptedResponse({ standardSchema: ingestStatusSchema })
  scanOne(@Param('id') id: string): IngestStatus {
    void this.scans.request(this.library(id).id);
    return this.scans.status();
  }

  @Get('libraries/:id/problems')
  @ApiOperation({ summary: "A library's scan report: each bad file, with its cause" })
  @ApiOkResponse({ standardSchema: scanProblemPageSchema })
  problems(@Param('id') id: string, @Query({ schema: pageQuerySchema }) query: PageQuery): Page<ScanProblem> {
    return this.journal.problems(this.library(id).id, query);
  }

  @Post('libraries/:id/deletion')
  @HttpCode(202)
  @ApiOperation({ summary: "Confirm that an offline library's missing books were deleted on purpose" })
  @ApiAcceptedResponse({ standardSchema: ingestStatusSchema })
  confirmDeletion(
    @Param('id') id: string,
    @Query({ schema: deletionQuerySchema }) { books }: DeletionQuery,
  ): IngestStatus {
    void this.scans.confirmDeletion(this.library(id).id, books);
    return this.scans.status();
  }

  private library(id: string): LibraryStatus {
    const library = this.scans.libraries().find((served) => served.id === id);
    if (!library) throw new Problem(404, 'library-not-found', 'No library has this id.');
    return library;
  }
}
