import { once } from 'node:events';
import { createServer, type AddressInfo, getDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { freePort } from '@anaquel/fixtures';
import { parseSettings } from '@anaquel/platform';
import { TelegramError } from 'telegraf';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { BotApi, diagnose } from '../../src/bot-api';
import { proxyOf } from '../../src/bot-api/proxy';

afterEach(() => vi.unstubAllEnvs());

test.each([
  [400, 'Logged out', /logged out of bot-api:8081.*TELEGRAM_API_ROOT/],
  [401, 'Unauthorized: invalid api-id/api-hash', /TELEGRAM_API_ID and TELEGRAM_API_HASH/],
  [401, 'Unauthorized', /TELEGRAM_BOT_TOKEN/],
  [400, 'Bad Request: bad webhook', /PUBLIC_URL/],
])('%i %s names its own fix', (code, description, fix) => {
  const error = new TelegramError({ error_code: code, description });
  expect(diagnose(error, parseSettings({ TELEGRAM_API_ROOT: 'http://bot-api:8081' }))).toMatch(fix);
});

test('a connection gets time for each address, and its failure shows a code', async () => {
  const root = `http://localhost:${await freePort()}`;
  const settings = parseSettings({ TELEGRAM_API_ROOT: root, TELEGRAM_BOT_TOKEN: '1:a' });
  const error = await new BotApi(settings).call('getMe', {}).catch((error) => error);
  expect(diagnose(error, settings)).toMatch(/Cannot reach Telegram.*ECONNREFUSED/);
  expect(getDefaultAutoSelectFamilyAttemptTimeout()).toBeGreaterThan(2000);
});

test('a proxy that never answers is given up on', async () => {
  const proxy = createServer((socket) => socket.unref()).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => void proxy.close());
  const settings = parseSettings({
    TELEGRAM_API_ROOT: `http://127.0.0.1:${await freePort()}`,
    TELEGRAM_PROXY: `socks5://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
  });
  await expect(new BotApi(settings).call('getMe', {}, { silenceSeconds: 0.2 })).rejects.toThrow('no answer');
});

test("the setting goes before the environment's proxy, which NO_PROXY and plain HTTP avoid", () => {
  for (const name of ['https_proxy', 'no_proxy']) vi.stubEnv(name, '');
  vi.stubEnv('HTTPS_PROXY', 'http://office:3128');
  vi.stubEnv('NO_PROXY', '.example.org');
  const proxyWith = (env: Record<string, string>) => proxyOf(parseSettings(env));
  expect(proxyWith({})).toBe('http://office:3128');
  expect(proxyWith({ TELEGRAM_PROXY: 'socks5://home:1080' })).toBe('socks5://home:1080');
  expect(proxyWith({ TELEGRAM_API_ROOT: 'https://bots.example.org' })).toBe('');
  expect(proxyWith({ TELEGRAM_API_ROOT: 'http://bot-api:8081' })).toBe('');
});
