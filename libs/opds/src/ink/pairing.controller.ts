import { Access } from '@anaquel/platform';
import { DeviceKeys } from '@anaquel/readers';
import { Body, Controller, Get, Header, Post, Res, UseFilters } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiSeeOtherResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { deviceTokenOf, setDeviceToken } from './device-cookie';
import { GuessLimit } from './guess-limit';
import { HTML, pairingPage, STYLE_SHEET } from './ink-pages';
import { InkFilter, localeOf } from './ink.filter';

const pairingFormSchema = z.object({ code: z.string().max(100) }).meta({ examples: [{ code: 'k7mpx3' }] });

/** What an e-reader can reach before it is paired. */
@ApiTags('E-ink page')
@Access('open')
@UseFilters(InkFilter)
@Controller('ink')
export class PairingController {
  constructor(
    private readonly keys: DeviceKeys,
    private readonly guesses: GuessLimit,
  ) {}

  @Get('style.css')
  @Header('content-type', 'text/css; charset=utf-8')
  @Header('cache-control', 'max-age=86400')
  @ApiOperation({ summary: "The page's style sheet" })
  @ApiOkResponse({ description: 'CSS' })
  style(): string {
    return STYLE_SHEET;
  }

  @Post('pair')
  @ApiOperation({ summary: "Exchange the bot's code for this device's cookie" })
  @ApiSeeOtherResponse({ description: 'Paired' })
  async pair(
    @Body({ schema: pairingFormSchema }) form: z.infer<typeof pairingFormSchema>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { request } = reply;
    if (!this.guesses.allows(request.ip)) {
      return reply
        .status(429)
        .type(HTML)
        .send(await pairingPage(localeOf(request), 'tooManyTries'));
    }
    const token = this.keys.pair(form.code);
    if (token === null) {
      this.guesses.recordMiss(request.ip);
      return reply
        .status(400)
        .type(HTML)
        .send(await pairingPage(localeOf(request), 'wrongCode'));
    }
    setDeviceToken(reply, token);
    return reply.redirect('/ink', 303);
  }

  @Post('unpair')
  @ApiOperation({ summary: "End this device's cookie" })
  @ApiSeeOtherResponse({ description: 'Unpaired' })
  async unpair(@Res() reply: FastifyReply): Promise<void> {
    const token = deviceTokenOf(reply.request);
    if (token) {
      this.keys.unpair(token);
      setDeviceToken(reply, null);
    }
    return reply.redirect('/ink', 303);
  }
}
