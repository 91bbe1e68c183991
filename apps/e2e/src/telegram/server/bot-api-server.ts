import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError } from '../api-error';
import { findMethod } from '../methods';
import { downloadOf } from '../methods/file-methods';
import type { FloodLimits } from '../rules/flood-limits';
import type { World } from '../state/world';
import type { Call } from '../types';
import { errorOf, Faults } from './faults';
import type { Form } from './multipart';
import { readBody, toParams } from './read-request';

const FLOOD_LIMITED = /^(send(?!ChatAction)|edit)/;
const NOT_AS_WEBHOOK_REPLY = /^(get|close$|logOut$)|Webhook$/;

function refuse(response: ServerResponse, { status, message, parameters, rawBody }: ApiError): void {
  response.writeHead(status, {
    'content-type': rawBody === undefined ? 'application/json' : 'text/html',
    ...(parameters?.retry_after !== undefined && { 'retry-after': String(parameters.retry_after) }),
  });
  response.end(
    rawBody ?? JSON.stringify({ ok: false, error_code: status, description: message, parameters }),
  );
}

/** The HTTP side of the fake: reads a call, disturbs it if asked to, runs it and records it. */
export class BotApiServer {
  readonly faults = new Faults();
  private readonly http = createServer(
    { requestTimeout: 0, keepAliveTimeout: 120_000 },
    (request, response) => {
      this.serve(request, response).catch((error: unknown) => {
        if (error instanceof ApiError) refuse(response, error);
        else response.destroy();
      });
    },
  );

  constructor(
    private readonly world: World,
    readonly port: number,
    private readonly floodLimits: FloodLimits | null,
  ) {
    world.on('webhookReply', (body) => void this.runWebhookReply(body).catch(() => undefined));
  }

  async open(): Promise<void> {
    await once(this.http.listen(this.port, '127.0.0.1'), 'listening');
  }

  async close(): Promise<void> {
    if (!this.http.listening) return;
    const closed = once(this.http.close(), 'close');
    this.http.closeAllConnections();
    await closed;
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url!, 'http://telegram');
    const [, isFile, token, rest] = /^(\/file)?\/bot([^/]+)\/(.+)$/.exec(url.pathname) ?? [];
    if (!token || !rest) throw new ApiError(404, 'Not Found');
    const authorized = decodeURIComponent(token) === this.world.token;
    if (isFile) return void response.end(downloadOf(this.world, authorized ? rest : ''));

    const gone = new AbortController();
    response.once('close', () => response.writableFinished || gone.abort());
    const read = async (): Promise<Form> => {
      const { fields, uploads } = await readBody(request, this.world);
      if (!authorized) throw new ApiError(401, 'Unauthorized');
      return { fields: { ...Object.fromEntries(url.searchParams), ...fields }, uploads };
    };
    const { status, result } = await this.run(rest, read, gone.signal);
    if (status === 0) response.destroy();
    else response.setHeader('content-type', 'application/json').end(JSON.stringify({ ok: true, result }));
  }

  private async runWebhookReply(body: string): Promise<void> {
    if (!body.startsWith('{')) return;
    const { method, ...fields } = JSON.parse(body) as Form['fields'];
    if (typeof method !== 'string' || NOT_AS_WEBHOOK_REPLY.test(method)) return;
    await this.run(method, () => Promise.resolve({ fields, uploads: new Map() }), AbortSignal.abort());
  }

  private async run(name: string, read: () => Promise<Form>, gone: AbortSignal): Promise<Call> {
    const { world } = this;
    const method = findMethod(name);
    const call: Call = { method: method?.name ?? name, params: {}, at: 0 };
    const record = (): void => {
      call.at = performance.now();
      world.calls.push(call);
      world.emit('call', call);
      world.changes.announce();
    };
    try {
      const { fields, uploads } = await read();
      call.params = toParams(fields);
      call.chatId = call.params.chat_id;
      record();
      if (!method) throw new ApiError(404, 'Not Found: method not found');

      const fault = this.faults.take(call) ?? {};
      if (fault.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
      if (fault.hold) await fault.hold;
      const error = errorOf(fault);
      if (error ?? fault.drop) call.injected = true;
      if (error) throw error;
      if (fault.drop !== 'before') {
        if (call.chatId && FLOOD_LIMITED.test(call.method)) this.floodLimits?.spend(call.chatId);
        call.result = await method(world, call.params, { uploads, gone });
      }
      call.status = fault.drop ? 0 : 200;
      return call;
    } catch (error) {
      call.status = error instanceof ApiError ? error.status : 0;
      call.error = (error as Error).message;
      if (!call.at) record();
      throw error;
    } finally {
      world.changes.announce();
    }
  }
}
