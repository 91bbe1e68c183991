import { type Activity, activitySchema } from '@anaquel/contracts';
import { Scans } from '@anaquel/ingest';
import { Access } from '@anaquel/platform';
import { Controller, Get, Header } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ActivityReport } from './activity-report';
import { SearchTimes } from './search-times';

const PROMETHEUS_TEXT = 'text/plain; version=0.0.4; charset=utf-8';

@ApiTags('Status')
@Access('admin')
@Controller()
export class MonitoringController {
  constructor(
    private readonly report: ActivityReport,
    private readonly scans: Scans,
    private readonly searches: SearchTimes,
  ) {}

  @Get('api/admin/activity')
  @ApiOperation({ summary: 'What the bot, the queue and the search are doing' })
  @ApiOkResponse({ standardSchema: activitySchema })
  activity(): Promise<Activity> {
    return this.report.read();
  }

  @Get('metrics')
  @Header('content-type', PROMETHEUS_TEXT)
  @ApiOperation({ summary: 'Metrics for Prometheus' })
  @ApiOkResponse({
    description: "Prometheus' text format",
    content: { [PROMETHEUS_TEXT]: { schema: { type: 'string' } } },
  })
  async metrics(): Promise<string> {
    const { renderMetrics } = await import('./metrics');
    return renderMetrics(this.scans.status(), await this.report.read(), this.searches.totals);
  }
}
