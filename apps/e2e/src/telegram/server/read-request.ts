import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { badRequest } from '../api-error';
import type { World } from '../state/world';
import type { Params } from '../types';
import { type Form, readMultipart } from './multipart';

const NUMBERS =
  /^(chat_id|user_id|message_id|message_thread_id|offset|limit|timeout|cache_time|max_connections)$/;
const FLAGS = /^(show_alert|is_personal|drop_pending_updates)$/;
const OBJECTS =
  /^(reply_markup|reply_parameters|media|results|button|commands|scope|menu_button|allowed_updates|options)$/;

function parseJson(json: string, what: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw badRequest(`can't parse ${what} JSON object`);
  }
}

/** Every parameter may come as a string, whatever its type. */
function typed(name: string, value: unknown): unknown {
  if (NUMBERS.test(name)) return Number(value);
  if (FLAGS.test(name)) return /^(true|yes|1)$/i.test(String(value));
  if (OBJECTS.test(name) && typeof value === 'string') return parseJson(value, name);
  return typeof value === 'number' ? String(value) : value;
}

export function toParams(fields: Form['fields']): Params {
  // JSON.stringify escapes only the surrogates that have lost their pair.
  if (/(?<!\\)(\\\\)*\\ud[89a-f]/.test(JSON.stringify(fields)))
    throw badRequest('strings must be encoded in UTF-8');
  return Object.fromEntries(
    Object.entries(fields)
      .filter(([, value]) => value !== null)
      .map(([name, value]) => [name, typed(name, value)]),
  );
}

async function* throttled(request: IncomingMessage, world: World): AsyncGenerator<Buffer> {
  let due = performance.now();
  for await (const chunk of request as AsyncIterable<Buffer>) {
    // The slack lets a late timer catch up, so that the average rate holds.
    due = Math.max(due, performance.now() - 50) + (chunk.length / world.bytesPerSecond) * 1000;
    if (due > performance.now()) await sleep(due - performance.now());
    yield chunk;
  }
}

export async function readBody(request: IncomingMessage, world: World): Promise<Form> {
  const type = request.headers['content-type'] ?? '';
  if (type.startsWith('multipart/form-data')) {
    world.uploading++;
    world.changes.announce();
    return readMultipart(throttled(request, world), type).finally(() => {
      world.uploading--;
      world.changes.announce();
    });
  }
  const body = await text(request);
  const fields = type.startsWith('application/json')
    ? (parseJson(body || '{}', 'request') as Form['fields'])
    : Object.fromEntries(
        type.startsWith('application/x-www-form-urlencoded') ? new URLSearchParams(body) : [],
      );
  return { fields, uploads: new Map() };
}
