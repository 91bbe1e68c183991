import {
  type LedgerEntry,
  ledgerEntrySchema,
  ledgerPageSchema,
  type LedgerQuery,
  ledgerQuerySchema,
  type Page,
  type QueueChange,
  queueChangeSchema,
  type QueueStatus,
  queueStatusSchema,
} from '@anaquel/contracts';
import { DeliveryAdmin, FileIdCache } from '@anaquel/delivery';
import { Access } from '@anaquel/platform';
import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';

@ApiTags('Admin: deliveries')
@Access('admin')
@Controller('api/admin')
export class DeliveriesAdminController {
  constructor(
    private readonly admin: DeliveryAdmin,
    private readonly fileIds: FileIdCache,
  ) {}

  @Get('deliveries')
  @ApiOperation({ summary: 'List deliveries and downloads, latest first' })
  @ApiOkResponse({ standardSchema: ledgerPageSchema })
  list(@Query({ schema: ledgerQuerySchema }) query: LedgerQuery): Promise<Page<LedgerEntry>> {
    return this.admin.page(query);
  }

  @Post('deliveries/:id/retry')
  @HttpCode(200)
  @ApiOperation({ summary: 'Queue a failed delivery again' })
  @ApiOkResponse({ standardSchema: ledgerEntrySchema })
  retry(@Param('id') id: string): LedgerEntry {
    return this.admin.retry(id);
  }

  @Post('deliveries/:id/cancel')
  @HttpCode(200)
  @ApiOperation({ summary: 'Cancel a waiting delivery, and tell its reader' })
  @ApiOkResponse({ standardSchema: ledgerEntrySchema })
  cancel(@Param('id') id: string): LedgerEntry {
    return this.admin.cancel(id);
  }

  @Get('queue')
  @ApiOperation({ summary: 'Queue depth, running uploads, workers and totals' })
  @ApiOkResponse({ standardSchema: queueStatusSchema })
  queue(): Promise<QueueStatus> {
    return this.admin.status();
  }

  @Patch('queue')
  @ApiOperation({ summary: 'Pause or resume sending; requests are accepted either way' })
  @ApiOkResponse({ standardSchema: queueStatusSchema })
  change(@Body({ schema: queueChangeSchema }) { paused }: QueueChange): Promise<QueueStatus> {
    this.admin.setPaused(paused);
    return this.admin.status();
  }

  @Delete('books/:id/file-ids')
  @HttpCode(204)
  @ApiOperation({ summary: "Forget a book's file ids, so that it is uploaded again" })
  @ApiNoContentResponse({ description: 'The book has no stored id any more' })
  dropFileIds(@Param('id') id: string): void {
    this.fileIds.drop(id);
  }
}
