import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { signInitData, spawnAnaquel } from '../../src';
import { useFake } from './bot-client';

const article = (id: string) => ({
  type: 'article',
  id,
  title: 'Dune',
  input_message_content: { message_text: 'a' },
});

describe('the fake Bot API: updates', () => {
  const fake = useFake();
  const newest = async () => (await fake.call('getUpdates', { offset: -1, timeout: 30 })).result[0];

  it('repeats an update until a higher offset confirms it', async () => {
    const waiting = newest();
    fake.ana.say('/search@bot dune');
    const update = await waiting;
    expect(update.message.entities).toEqual([{ type: 'bot_command', offset: 0, length: 11 }]);
    expect((await fake.call('getUpdates')).result).toEqual([update]);
    expect((await fake.call('getUpdates', { offset: update.update_id + 1 })).result).toEqual([]);
  });

  it('ends the older of two polls, and any poll under a webhook, with 409', async () => {
    const older = fake.call('getUpdates', { timeout: 50 });
    await fake.telegram.until(() => fake.telegram.openPoll);
    await fake.call('getUpdates');
    expect((await older).description).toMatch(/^Conflict: terminated by other/);
    await fake.call('setWebhook', { url: 'https://books.example.org/webhook' });
    expect((await fake.call('getUpdates')).description).toMatch(/^Conflict: can't use/);
  });

  it('sends chat_member only on request', async () => {
    const club = fake.telegram.group();
    club.join(fake.ana);
    expect((await fake.call('getUpdates', { allowed_updates: ['chat_member'] })).result).toEqual([]);
    club.leave(fake.ana);
    expect((await newest()).chat_member.new_chat_member.status).toBe('left');
  });

  it('checks a webhook', async () => {
    const set = async (url: string, secret_token?: string) =>
      (await fake.call('setWebhook', { url, secret_token })).description;
    expect(await set('http://books.example.org')).toMatch(/HTTPS/);
    expect(await set('https://books.example.org:3000')).toMatch(/only on ports/);
    expect(await set('https://books.example.org', 'a=')).toMatch(/unallowed characters/);
  });

  it('retries a webhook with its secret, holding back that chat alone', async () => {
    const accepted: string[] = [];
    const bot = createServer(async (request, response) => {
      const { text } = ((await json(request)) as any).message;
      const fails = text === 'first' && accepted.length === 0;
      if (!fails) accepted.push(`${text} ${request.headers['x-telegram-bot-api-secret-token']}`);
      response.writeHead(fails ? 503 : 200).end();
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void bot.close());
    await once(bot, 'listening');
    fake.telegram.tunnelTo = `http://127.0.0.1:${(bot.address() as AddressInfo).port}`;
    await fake.call('setWebhook', { url: 'https://books.example.org/webhook', secret_token: 's' });

    fake.ana.say('first');
    fake.ana.say('second');
    await fake.telegram.until(() => fake.telegram.webhook?.lastError);
    fake.telegram.user().say('other');
    await fake.telegram.until(() => fake.telegram.pendingUpdates === 0);
    expect(accepted).toEqual(['other s', 'first s', 'second s']);
  });

  it('takes one answer to a tap', async () => {
    const reply_markup = { inline_keyboard: [[{ text: 'EPUB · 1 MB', callback_data: 'get' }]] };
    await fake.call('sendMessage', { text: 'Dune', reply_markup });
    const tapped = fake.ana.tap('EPUB');
    const { id, data } = (await newest()).callback_query;
    const answer = (text: string) => fake.call('answerCallbackQuery', { callback_query_id: id, text });
    expect((await answer('a'.repeat(201))).status).toBe(400);
    await answer(data);
    expect(await tapped).toEqual({ text: 'get' });
    expect((await answer('late')).description).toMatch(/query is too old/);
  });

  it('checks inline answers, and shares one that is not personal', async () => {
    const asked = fake.ana.inline('dune');
    const { id } = (await newest()).inline_query;
    const answer = async (params: object) =>
      (await fake.call('answerInlineQuery', { inline_query_id: id, ...params })).description;
    const epub = {
      ...article('1'),
      type: 'document',
      document_url: 'https://a.example',
      mime_type: 'text/plain',
    };
    expect(await answer({ results: Array.from({ length: 51 }, (_, n) => article(`${n}`)) })).toMatch(
      /too many/,
    );
    expect(await answer({ results: [article('1'), article('1')] })).toMatch(/RESULT_ID_DUPLICATE/);
    expect(await answer({ results: [epub] })).toMatch(/unallowed document MIME type/);
    expect(await answer({ next_offset: 'a'.repeat(65) })).toMatch(/NEXT_OFFSET_INVALID/);
    await answer({ results: [article('1')] });
    expect(await asked).toBe(await fake.telegram.user().inline('dune'));
  });

  it('signs initData as Telegram does', () => {
    const user = { id: 42, first_name: 'Ana', language_code: 'es' };
    expect(signInitData('1:example', user, { authDate: new Date(1_800_000_000_000) })).toContain(
      'hash=c2a7a62a940751fdd82b2c5b04fe41e7bb49e8d3338a3d05a9f557a9f4e15013',
    );
  });

  it('is the only Telegram that the launcher gives a token for', () => {
    expect(() => spawnAnaquel(['--version'], { env: { TELEGRAM_BOT_TOKEN: '1:a' } })).toThrow(/loopback/);
  });
});
