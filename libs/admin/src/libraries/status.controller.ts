import {
  type AdminStatus,
  adminStatusSchema,
  type ScanProgress,
  scanProgressSchema,
} from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { Access } from '@anaquel/platform';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { StatusReport } from './status-report';

@ApiTags('Status')
@Controller('api')
export class StatusController {
  constructor(
    private readonly scans: Scans,
    private readonly report: StatusReport,
  ) {}

  @Get('admin/status')
  @Access('admin')
  @ApiOperation({ summary: 'How the server and its libraries are' })
  @ApiOkResponse({ standardSchema: adminStatusSchema })
  status(): Promise<AdminStatus> {
    return this.report.read();
  }

  @Get('scan-progress')
  @Access('reader')
  @ApiOperation({ summary: 'Whether books are still being indexed' })
  @ApiOkResponse({ standardSchema: scanProgressSchema })
  scanProgress(): ScanProgress {
    const step = this.scans.progress();
    const counted = step?.total ? step.done / step.total : null;
    return { scanning: this.scans.scanning, fraction: step?.phase === 'finishing' ? 1 : counted };
  }
}
