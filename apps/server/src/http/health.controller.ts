import { Access } from '@anaquel/platform';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';

const healthSchema = z.object({ status: z.literal('ok') });

@ApiTags('Server')
@Controller()
export class HealthController {
  @Get('healthz')
  @Access('open')
  @ApiOperation({ summary: 'Whether the server answers' })
  @ApiOkResponse({ standardSchema: healthSchema })
  health(): z.infer<typeof healthSchema> {
    return { status: 'ok' };
  }
}
