import { setTimeout as sleep } from 'node:timers/promises';
import { FloodPacer } from '@anaquel/delivery';
import { Injectable } from '@nestjs/common';
import { Telegram } from 'telegraf';
import type { Opts } from 'telegraf/types';
import { BotApi, type Method, type Result } from './bot-api';
import { classifyFailure } from './classify-failure';
import type { Attachments } from './request-body';

/** The methods that count towards a chat's flood limit. */
const PACED = /^(send(?!ChatAction)|edit|copy|forward)/;
const RETRY_PAUSES_MS = [200, 2000];
const FLOOD_RETRIES = 3;
/** An answer that comes later than this is of no use to its reader. */
const LONGEST_FLOOD_SECONDS = 60;

/** `ctx.telegram`: telegraf's methods over `BotApi`, sharing the flood limits with deliveries and riding out brief faults. */
@Injectable()
export class PacedTelegram extends Telegram {
  constructor(
    private readonly api: BotApi,
    private readonly pacer: FloodPacer,
  ) {
    super('');
  }

  override callApi<Name extends Method>(method: Name, fields: Opts<Name>): Promise<Result<Name>> {
    return this.callWithFiles(method, fields);
  }

  /** A repeated answer is better than none, so a call that may have arrived is repeated too. */
  async callWithFiles<Name extends Method>(
    method: Name,
    fields: Partial<Opts<Name>>,
    files?: Attachments,
  ): Promise<Result<Name>> {
    const chatId = PACED.test(method) ? (fields as { chat_id?: number }).chat_id : undefined;
    for (let faults = 0, floods = 0; ;) {
      if (chatId !== undefined) await this.pacer.reply(chatId);
      try {
        return await this.api.call(method, fields, { files });
      } catch (error) {
        const failure = classifyFailure(error);
        if (failure.kind === 'flood' && chatId !== undefined) {
          this.pacer.hold(chatId, failure.retryAfter);
          if (floods++ === FLOOD_RETRIES || failure.retryAfter > LONGEST_FLOOD_SECONDS) throw error;
        } else if (failure.kind === 'unreachable' && faults < RETRY_PAUSES_MS.length) {
          await sleep(RETRY_PAUSES_MS[faults++]);
        } else throw error;
      }
    }
  }
}
