import { Access, CHALLENGE_HEADER, DataDisk, Problem, proofFor } from '@anaquel/platform';
import { Controller, Get, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

const healthSchema = z.object({ status: z.literal('ok') });

@ApiTags('Server')
@Controller()
export class HealthController {
  constructor(private readonly disk: DataDisk) {}

  @Get('healthz')
  @Access('open')
  @ApiOperation({ summary: 'Whether the server answers, and has room to save what it is asked' })
  @ApiOkResponse({ standardSchema: healthSchema })
  health(@Res({ passthrough: true }) reply: FastifyReply): z.infer<typeof healthSchema> {
    const challenge = reply.request.headers[CHALLENGE_HEADER];
    if (typeof challenge === 'string') void reply.header(CHALLENGE_HEADER, proofFor(challenge));
    if (this.disk.check()) throw new Problem(503, 'disk-full', "The server's disk is full.");
    return { status: 'ok' };
  }
}
