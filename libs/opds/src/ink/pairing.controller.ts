import { Access, BotIdentity } from '@anaquel/platform';
import { Accepts, DeviceKeys } from '@anaquel/readers';
import { Body, Controller, Get, Header, Post, Redirect, Req, Res, UseFilters } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiParam, ApiSeeOtherResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { DeviceCookie, deviceTokenOf, setDeviceToken } from './device-cookie';
import { GuessLimit } from './guess-limit';
import { HTML, pairingPage, STYLE_SHEET, unpairingPage } from './ink-pages';
import { InkFilter, localeOf } from './ink.filter';

const pairingFormSchema = z.object({ code: z.string().max(100) }).meta({ examples: [{ code: 'k7mpx3' }] });

/** E-ink answers slowly, so people tap again, and the browser then drops the first answer with its cookie. */
const SECOND_TAP_MS = 60_000;

/** What an e-reader can reach before it is paired. */
@ApiTags('E-ink page')
@Access('open')
@UseFilters(InkFilter)
@Controller('ink')
export class PairingController {
  /** Device tokens, by the browser and the code that got them. */
  private readonly justPaired = new LRUCache<string, string>({ max: 100, ttl: SECOND_TAP_MS });

  constructor(
    private readonly keys: DeviceKeys,
    private readonly guesses: GuessLimit,
    private readonly bot: BotIdentity,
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
    const refuse = async (status: number, fault: 'wrongCode' | 'tooManyTries'): Promise<void> =>
      reply
        .status(status)
        .type(HTML)
        .send(await pairingPage(localeOf(request), this.bot.id !== null, fault));
    if (!this.guesses.allows(request.ip)) return refuse(429, 'tooManyTries');
    const attempt = JSON.stringify([request.ip, request.headers['user-agent'], form.code]);
    const token = this.justPaired.get(attempt) ?? this.keys.pair(form.code);
    if (token === null) {
      this.guesses.recordMiss(request.ip);
      return refuse(400, 'wrongCode');
    }
    this.justPaired.set(attempt, token, { noUpdateTTL: true });
    setDeviceToken(reply, token);
    return reply.redirect('/ink', 303);
  }

  @Get('unpair')
  @Header('content-type', HTML)
  @Header('cache-control', 'private, no-cache')
  @Access('reader')
  @Accepts(DeviceCookie)
  @ApiOperation({ summary: 'Ask before unpairing' })
  @ApiOkResponse({ description: 'A page without scripts' })
  confirmUnpairing(@Req() request: FastifyRequest): Promise<string> {
    return unpairingPage(localeOf(request));
  }

  @Get(':page')
  @Redirect('/ink', 303)
  @ApiOperation({ summary: 'Lead a mistyped address to the first page' })
  @ApiParam({ name: 'page' })
  @ApiSeeOtherResponse({ description: 'To `/ink`' })
  elsewhere(): void {}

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
