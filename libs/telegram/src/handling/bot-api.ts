import { setTimeout as sleep } from 'node:timers/promises';
import { FloodPacer } from '@anaquel/delivery';
import { Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { Telegram } from 'telegraf';
import type { Message, Opts, Telegram as Methods } from 'telegraf/types';
import { classifyFailure, multipartCall, pacedCall } from '../bot-api';

/** Telegraf's own limit is 500 s, for which a silent connection would hold up its chat. */
const TIMEOUT_SECONDS = 15;
const RETRY_PAUSES_MS = [200, 2000];
/** The methods that count towards a chat's flood limit. */
const PACED = /^(send(?!ChatAction)|edit|copy|forward)/;

type Answer<Method extends keyof Methods> = Promise<ReturnType<Methods[Method]>>;

/** Telegraf's client, sharing the flood limits with deliveries and riding out brief faults. */
@Injectable()
export class BotApi extends Telegram {
  constructor(
    private readonly settings: Settings,
    private readonly pacer: FloodPacer,
  ) {
    super(settings.TELEGRAM_BOT_TOKEN ?? '', {
      apiRoot: `${settings.TELEGRAM_API_ROOT}/`,
      webhookReply: false,
    });
  }

  override callApi<Method extends keyof Methods>(method: Method, payload: Opts<Method>): Answer<Method> {
    const chatId = PACED.test(method) ? (payload as { chat_id?: number }).chat_id : undefined;
    return this.persist(chatId, () => this.callOnce(method, payload));
  }

  uploadPhoto(fields: { chat_id: number }, jpeg: Buffer): Promise<Message.PhotoMessage> {
    const files = { photo: { name: 'cover.jpg', mediaType: 'image/jpeg', content: jpeg } };
    const call = { method: 'sendPhoto', fields, files, stallMs: TIMEOUT_SECONDS * 1000 };
    return this.persist(fields.chat_id, () => multipartCall(this.settings, call));
  }

  /** One attempt, unpaced. `extraSeconds` is how long Telegram may rightly take. */
  async callOnce<Method extends keyof Methods>(
    method: Method,
    payload: Opts<Method>,
    { stop, extraSeconds = 0 }: { stop?: AbortSignal; extraSeconds?: number } = {},
  ): Answer<Method> {
    stop?.throwIfAborted();
    const attempt = new AbortController();
    const abort = (): void => attempt.abort();
    const timer = setTimeout(abort, (TIMEOUT_SECONDS + extraSeconds) * 1000);
    stop?.addEventListener('abort', abort);
    try {
      // Telegraf's types name a shim of AbortSignal.
      return await super.callApi(method, payload, { signal: attempt.signal as never });
    } catch (error) {
      throw attempt.signal.aborted ? new Error('no answer in time') : error;
    } finally {
      clearTimeout(timer);
      stop?.removeEventListener('abort', abort);
    }
  }

  /** A repeated answer is better than none, so a call that may have arrived is repeated too. */
  private async persist<Result>(
    pacedChatId: number | undefined,
    call: () => Promise<Result>,
  ): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await (pacedChatId === undefined ? call() : pacedCall(this.pacer, pacedChatId, call));
      } catch (error) {
        const pause = RETRY_PAUSES_MS[attempt];
        if (pause === undefined || classifyFailure(error).kind !== 'unreachable') throw error;
        await sleep(pause);
      }
    }
  }
}
