import { createReadStream } from 'node:fs';
import { type Agent, type ClientRequest, request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { setDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { isAbsolute } from 'node:path';
import { json } from 'node:stream/consumers';
import { Settings } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import { TelegramError } from 'telegraf';
import type { Opts, Telegram as Methods } from 'telegraf/types';
import { proxyAgent } from './proxy';
import { type Attachments, type RequestBody, requestBody } from './request-body';

const SILENCE_SECONDS = 15;
const DOWNLOAD_SILENCE_SECONDS = 120;
/** Node's own 250 ms for each address is too little on a slow link (nodejs/node#54359). */
const CONNECT_ATTEMPT_MS = 5000;
/** An own Bot API server answers only after it has passed the file on to Telegram. */
const SLOWEST_RELAY_BYTES_PER_MS = 500;

export type Method = keyof Methods;
export type Result<Name extends Method> = ReturnType<Methods[Name]>;

export interface CallOptions {
  files?: Attachments;
  signal?: AbortSignal;
  /** How long the connection may make no progress. */
  silenceSeconds?: number;
}

type Answer<Value> = { ok: true; result: Value } | ({ ok?: false } & TelegramError['response']);

async function readAnswer<Value>(response: IncomingMessage): Promise<Value> {
  const { statusCode = 0, statusMessage = '' } = response;
  const answer = (await json(response).catch(() => null)) as Answer<Value> | null;
  if (answer?.ok) return answer.result;
  if (answer?.error_code) throw new TelegramError(answer);
  // What is not JSON comes from a proxy, which knows of sizes but not of chats or tokens.
  if (statusCode === 413) throw new TelegramError({ error_code: statusCode, description: statusMessage });
  throw new Error(`the answer was not the Bot API's: ${statusCode} ${statusMessage}`);
}

async function writeBody(request: ClientRequest, body: RequestBody, onProgress: () => void): Promise<void> {
  let resume: (() => void) | undefined;
  request.once('close', () => resume?.());
  for (const piece of body.pieces) {
    for await (const chunk of Buffer.isBuffer(piece) ? [piece] : piece.chunks) {
      if (request.destroyed) return;
      await new Promise<void>((resolve) => {
        resume = resolve;
        request.write(chunk, () => resolve());
      });
      onProgress();
    }
  }
  request.end();
}

/** When every address of a host fails, Node's error has a code and no message. A proxy's may hold its password. */
function plainError({ message, code }: NodeJS.ErrnoException): Error {
  return new Error(code && !message.includes(code) ? `${code} ${message}`.trim() : message);
}

/**
 * The one client of the Bot API: a call is one attempt, through the proxy if there is one.
 * telegraf's own holds whole files in memory, and quotes the token in errors.
 */
@Injectable()
export class BotApi {
  private agent: Promise<Agent | undefined> | undefined;

  constructor(private readonly settings: Settings) {
    setDefaultAutoSelectFamilyAttemptTimeout(CONNECT_ATTEMPT_MS);
  }

  /** Telegram's refusal is a `TelegramError`. A field that `files` fills is left out of `fields`. */
  async call<Name extends Method>(
    method: Name,
    fields: Partial<Opts<Name>>,
    { files, ...options }: CallOptions = {},
  ): Promise<Result<Name>> {
    const path = `bot${this.settings.TELEGRAM_BOT_TOKEN}/${method}`;
    return readAnswer(await this.send(path, requestBody(fields, files), options));
  }

  /** An own Bot API server answers with a path on its disk, which must be mounted here too. */
  async *download(fileId: string): AsyncIterable<Uint8Array> {
    const options = { silenceSeconds: DOWNLOAD_SILENCE_SECONDS };
    const { file_path: path = '' } = await this.call('getFile', { file_id: fileId }, options);
    if (this.settings.TELEGRAM_LOCAL_API && isAbsolute(path)) {
      yield* createReadStream(path);
      return;
    }
    const response = await this.send(`file/bot${this.settings.TELEGRAM_BOT_TOKEN}/${path}`, null, options);
    if (response.statusCode !== 200) {
      response.destroy();
      throw new Error(`HTTP ${response.statusCode}`);
    }
    yield* response;
  }

  private async send(
    path: string,
    body: RequestBody | null,
    { signal, silenceSeconds = SILENCE_SECONDS }: CallOptions,
  ): Promise<IncomingMessage> {
    const agent = await (this.agent ??= proxyAgent(this.settings));
    signal?.throwIfAborted();
    const url = `${this.settings.TELEGRAM_API_ROOT}/${path}`;
    const request = (url.startsWith('https:') ? httpsRequest : httpRequest)(url, {
      agent,
      method: body ? 'POST' : 'GET',
      headers: body ? { 'content-type': body.type, 'content-length': body.length } : {},
    });
    const silenceMs = silenceSeconds * 1000;
    let timer: NodeJS.Timeout | undefined;
    let isWaiting = true;
    return new Promise<IncomingMessage>((resolve, reject) => {
      const fail = (error: Error): void => {
        reject(error);
        request.destroy();
      };
      const giveUp = (): void => fail(new Error('no answer in time'));
      // A request's own timeout and signal do nothing until a proxy has handed it a socket.
      const allow = (milliseconds: number): void => {
        clearTimeout(timer);
        if (isWaiting) timer = setTimeout(giveUp, milliseconds);
      };
      allow(silenceMs);
      signal?.addEventListener('abort', giveUp);
      request.once('close', () => signal?.removeEventListener('abort', giveUp));
      request.on('error', (error) => fail(plainError(error)));
      request.once('response', (response) => {
        request.setTimeout(silenceMs, giveUp);
        // A refusal can come before the whole file has left.
        response.once('close', () => request.writableEnded || request.destroy());
        resolve(response);
      });
      if (!body || body.pieces.length === 1) return void request.end(body?.pieces[0]);
      writeBody(request, body, () => allow(silenceMs)).then(
        () => allow(silenceMs + body.length / SLOWEST_RELAY_BYTES_PER_MS),
        fail,
      );
    }).finally(() => {
      isWaiting = false;
      clearTimeout(timer);
    });
  }
}
