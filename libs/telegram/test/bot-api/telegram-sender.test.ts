import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inspect } from 'node:util';
import { parseSettings } from '@anaquel/platform';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BotApi, TelegramSender } from '../../src/bot-api';

const SECRET = 'AAHdqTcvCH1vGWJxfSeofSAs0K5PALDsaw';
const MEGABYTE = 2 ** 20;

async function settingsFor(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const root = `http://127.0.0.1:${(server.address() as AddressInfo).port}/prefix`;
  return parseSettings({ TELEGRAM_API_ROOT: root, TELEGRAM_BOT_TOKEN: `123456:${SECRET}` });
}

function megabytes(count: number) {
  const chunk = Buffer.alloc(MEGABYTE);
  const source = { pulled: 0, closed: false, size: count * MEGABYTE, chunks: generate() };
  async function* generate() {
    try {
      for (; source.pulled < count; source.pulled++) yield chunk;
    } finally {
      source.closed = true;
    }
  }
  return source;
}

describe('an upload', () => {
  it('reads no further ahead than the receiver takes, and gives up on a stall', async () => {
    const settings = await settingsFor((request) => void request.pause());
    const content = megabytes(500);
    const files = { document: { name: 'a.pdf', mediaType: 'application/pdf', content } };
    const call = new BotApi(settings).call('sendDocument', {}, { files, silenceSeconds: 0.3 });
    await expect(call).rejects.toThrow('no answer in time');
    expect(content.pulled).toBeLessThan(50);
    await expect.poll(() => content.closed).toBe(true);
  });
});

describe('the sender', () => {
  const refusal = (code: number, description: string, parameters?: object) =>
    [code, JSON.stringify({ ok: false, error_code: code, description, parameters })] as const;

  it.each([
    [
      ...refusal(429, 'Too Many Requests: retry after 7', { retry_after: 7 }),
      { kind: 'flood', retryAfter: 7 },
    ],
    [...refusal(400, 'Bad Request: upgraded', { migrate_to_chat_id: -9 }), { kind: 'migrated', chatId: -9 }],
    [...refusal(401, 'Unauthorized'), { kind: 'unauthorized' }],
    [...refusal(403, 'Forbidden: bot was blocked by the user'), { kind: 'chat-closed' }],
    [...refusal(400, 'Bad Request: chat not found'), { kind: 'chat-closed' }],
    [...refusal(400, 'Bad Request: message thread not found'), { kind: 'topic-gone' }],
    [...refusal(400, 'Bad Request: wrong file identifier/HTTP URL specified'), { kind: 'file-id-refused' }],
    [...refusal(400, 'Bad Request: invalid remote file identifier'), { kind: 'file-id-refused' }],
    [...refusal(400, "Bad Request: can't use file of type Photo as Document"), { kind: 'file-id-refused' }],
    [...refusal(400, 'Bad Request: FILE_REFERENCE_EXPIRED'), { kind: 'file-id-refused' }],
    [...refusal(400, 'Bad Request: not enough rights to send documents to the chat'), { kind: 'rejected' }],
    [...refusal(413, 'Request Entity Too Large'), { kind: 'too-large' }],
    [...refusal(400, 'Logged out'), { kind: 'unauthorized' }],
    [404, '{"status":404}', { kind: 'unreachable' }],
    [502, '<html>Bad Gateway</html>', { kind: 'unreachable' }],
    [200, '<html>Sign in to this network</html>', { kind: 'unreachable' }],
    [403, '<html>Blocked by a proxy</html>', { kind: 'unreachable' }],
  ])('sorts %i %s, and never quotes the token', async (status, body, expected) => {
    const urls: string[] = [];
    const settings = await settingsFor((request, response) => {
      urls.push(request.url!);
      request.resume().on('end', () => response.writeHead(status).end(body));
    });
    const sender = new TelegramSender(settings);
    const { size, chunks: content } = megabytes(1);
    const document = {
      name: 'a.pdf',
      mediaType: 'application/pdf',
      size,
      content,
      thumbnail: null,
      caption: '',
    };
    const errors = [
      await sender.upload({ chatId: 1 }, document, new AbortController().signal).catch((error) => error),
      await sender.sendStored({ chatId: 1 }, 'id', '').catch((error) => error),
    ];
    expect(errors.map(({ failure }) => failure)).toMatchObject([expected, expected]);
    expect(inspect(errors, { depth: null })).not.toContain(SECRET);
    expect(urls).toEqual(Array(2).fill(`/prefix/bot123456:${SECRET}/sendDocument`));
  });
});
