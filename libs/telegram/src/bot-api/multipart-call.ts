import { randomUUID } from 'node:crypto';
import { type ClientRequest, request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { json } from 'node:stream/consumers';
import type { Settings } from '@anaquel/platform';
import { TelegramError } from 'telegraf';

const STALL_MS = 60_000;
/** An own Bot API server answers only after it has passed the file on to Telegram. */
const SLOWEST_RELAY_BYTES_PER_MS = 500;

interface MultipartFile {
  name: string;
  mediaType: string;
  /** A stream's chunk is written out before the next is asked for. */
  content: Buffer | { size: number; chunks: AsyncIterable<Uint8Array> };
}

interface MultipartCall {
  method: string;
  /** What is not a string is sent as JSON; what is undefined is left out. */
  fields: Record<string, unknown>;
  files: Record<string, MultipartFile | undefined>;
  signal?: AbortSignal;
  /** How long the connection may stay silent. */
  stallMs?: number;
}

type Piece = MultipartFile['content'];
type Answer<Result> = { ok: true; result: Result } | ({ ok?: false } & TelegramError['response']);

function bodyOf({ fields, files }: MultipartCall, boundary: string): Piece[] {
  const head = (name: string): string => `--${boundary}\r\nContent-Disposition: form-data; name="${name}"`;
  const pieces: (string | Piece)[] = [];
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue;
    pieces.push(`${head(name)}\r\n\r\n${typeof value === 'string' ? value : JSON.stringify(value)}\r\n`);
  }
  for (const [name, file] of Object.entries(files)) {
    if (!file) continue;
    // Telegram reads the name as raw UTF-8 and then percent-decodes it.
    const fileName = file.name.replace(/["%\\\r\n]/g, encodeURIComponent);
    pieces.push(`${head(name)}; filename="${fileName}"\r\nContent-Type: ${file.mediaType}\r\n\r\n`);
    pieces.push(file.content, '\r\n');
  }
  pieces.push(`--${boundary}--\r\n`);
  return pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece));
}

async function writeBody(request: ClientRequest, body: Piece[]): Promise<void> {
  let resume: (() => void) | undefined;
  request.once('close', () => resume?.());
  for (const piece of body) {
    for await (const chunk of Buffer.isBuffer(piece) ? [piece] : piece.chunks) {
      if (request.destroyed) return;
      await new Promise<void>((resolve) => {
        resume = resolve;
        request.write(chunk, () => resolve());
      });
    }
  }
  request.end();
}

async function readAnswer<Result>(response: IncomingMessage): Promise<Result> {
  const { statusCode = 0, statusMessage = '' } = response;
  const answer = (await json(response).catch(() => null)) as Answer<Result> | null;
  if (answer?.ok) return answer.result;
  if (answer?.error_code) throw new TelegramError(answer);
  // What is not JSON comes from a proxy, which knows of sizes but not of chats or tokens.
  if (statusCode === 413) throw new TelegramError({ error_code: statusCode, description: statusMessage });
  throw new Error(`The answer was not the Bot API's: ${statusCode} ${statusMessage}`);
}

/**
 * Calls a Bot API method with files, in constant memory, and fails as a telegraf call would.
 * telegraf's own multipart ignores backpressure, and so holds whole files.
 */
export async function multipartCall<Result>(
  settings: Pick<Settings, 'TELEGRAM_API_ROOT' | 'TELEGRAM_BOT_TOKEN'>,
  call: MultipartCall,
): Promise<Result> {
  const { method, signal, stallMs = STALL_MS } = call;
  const boundary = randomUUID();
  const body = bodyOf(call, boundary);
  const length = body.reduce((sum, piece) => sum + (Buffer.isBuffer(piece) ? piece.length : piece.size), 0);
  const url = new URL(`${settings.TELEGRAM_API_ROOT}/bot${settings.TELEGRAM_BOT_TOKEN}/${method}`);
  const request = (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
    method: 'POST',
    headers: { 'content-type': `multipart/form-data; boundary=${boundary}`, 'content-length': length },
    timeout: stallMs,
    signal,
  });
  request.once('timeout', () => request.destroy(new Error('The upload stalled')));
  request.once('finish', () => request.setTimeout(stallMs + length / SLOWEST_RELAY_BYTES_PER_MS));
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.once('response', resolve).on('error', reject);
      writeBody(request, body).catch(reject);
    });
    return await readAnswer<Result>(response);
  } finally {
    // A refusal can come before the whole file has left.
    if (!request.writableFinished) request.destroy();
  }
}
