import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { FakeTelegram, type Product, startProduct } from '../../src';

let telegram: FakeTelegram;
let product: Product;

beforeEach(async () => {
  telegram = await FakeTelegram.start();
});
afterEach(async () => {
  await product.close();
  await telegram.close();
});

const env = { ACCESS: 'public' };
const commandsOf = (key: string) => telegram.commands.get(key)?.map(({ command }) => command);

test('with Telegram down the server starts, says why, and connects when it is back', async () => {
  await telegram.goDown();
  product = await startProduct({ telegram, env, connected: false });
  await product.waitForLog(/Cannot reach Telegram.*TELEGRAM_API_ROOT/);
  expect((await product.call('GET', '/api/books')).status).toBe(200);
  await telegram.comeUp();
  expect((await telegram.user().ask('/start')).text).toContain('Welcome');
  expect(product.logs).not.toContain(telegram.token);
});

test('a wrong token, a rival and a refused webhook are each named with their fix', async () => {
  product = await startProduct({
    telegram,
    connected: false,
    env: { ...env, TELEGRAM_BOT_TOKEN: '1:wrong' },
  });
  await product.waitForLog(/does not accept the bot's token.*@BotFather/);

  const description =
    'Conflict: terminated by other getUpdates request; make sure that only one bot instance is running';
  telegram.inject({ method: 'getUpdates', status: 409, description });
  await product.restart({ TELEGRAM_BOT_TOKEN: telegram.token });
  await product.waitForLog(/Another program is receiving this bot's updates/);
  expect((await telegram.user().ask('/start')).text).toContain('Welcome');

  telegram.inject({
    method: 'setWebhook',
    status: 400,
    description: 'Bad Request: bad webhook: Failed to resolve host',
  });
  await product.restart({ PUBLIC_URL: product.url, TELEGRAM_UPDATES: 'webhook' });
  await product.waitForLog(/refused the webhook.*PUBLIC_URL must be/);
  expect((await telegram.user().ask('/start')).text).toContain('Welcome');

  await product.restart({ TELEGRAM_UPDATES: 'polling' });
  expect((await telegram.user().ask('/start')).text).toContain('Welcome');
  expect(telegram.webhook).toBeNull();
});

test('the webhook wants its secret, and handles a repeated update once', async () => {
  product = await startProduct({ telegram, env, updates: 'webhook' });
  const ana = telegram.user();
  const post = async (secret: string | undefined, body: object) => {
    const headers: Record<string, string> = secret ? { 'x-telegram-bot-api-secret-token': secret } : {};
    return (await product.call('POST', '/webhook', { body, headers, as: null })).status;
  };
  const update = (id: number, text: string) => ({
    update_id: id,
    message: { message_id: id, date: 1, from: ana.profile, chat: { id: ana.id, type: 'private' }, text },
  });
  const { secret, allowedUpdates } = telegram.webhook!;
  expect(allowedUpdates).toContain('chat_member');

  expect([await post(undefined, update(1, 'forged')), await post('wrong', update(2, 'forged'))]).toEqual([
    401, 401,
  ]);
  expect(await post(secret, { update_id: 3, message: {} })).toBe(400);
  expect(await post(secret, { update_id: 4, something_new: {} })).toBe(200);
  for (const [id, text] of [
    [90, 'zzone'],
    [90, 'zzone'],
    [7, 'zztwo'],
  ] as const)
    expect(await post(secret, update(id, text))).toBe(200);
  await ana.chat.waitFor('zztwo');
  expect(ana.chat.messages).toHaveLength(2);
});

test('menus are registered for each scope and language, and again only when they change', async () => {
  const owner = telegram.user({ language_code: 'es' });
  // Polling, so that nothing is ever sent to this address.
  const miniApp = { PUBLIC_URL: 'https://books.example.org', TELEGRAM_UPDATES: 'polling' };
  product = await startProduct({ telegram, admins: [owner], env: { ...env, ...miniApp } });
  await owner.ask('/start');
  await expect.poll(() => telegram.menuButtons.get(owner.id)).toMatchObject({ text: 'Biblioteca' });
  expect(telegram.menuButtons.get('default')).toMatchObject({
    text: 'Library',
    web_app: { url: miniApp.PUBLIC_URL },
  });
  expect(commandsOf('all_group_chats/')).toEqual([
    'search',
    'author',
    'series',
    'subjects',
    'new',
    'random',
    'lists',
    'newlist',
    'month',
    'weekly',
    'wish',
    'settings',
    'help',
  ]);
  expect(telegram.commands.get('all_private_chats/es')).toContainEqual({
    command: 'favorites',
    description: 'Tus favoritos',
  });
  expect(commandsOf('all_private_chats/nb')).toContain('search');
  expect(commandsOf('all_private_chats/zh')).toContain('search');
  expect(commandsOf('all_private_chats/')).not.toContain('invite');
  expect(commandsOf(`chat:${owner.id}/`)).toContain('invite');

  const menuCalls = () => telegram.calls.filter(({ method }) => /MyCommands|MenuButton/.test(method));
  const before = menuCalls().length;
  await product.restart();
  // Menus are updated one after another, so this one marks the end of the start-up round.
  const ana = telegram.user({ language_code: 'es' });
  await ana.ask('/start');
  await expect.poll(() => telegram.menuButtons.has(ana.id)).toBe(true);
  expect(
    menuCalls()
      .slice(before)
      .map(({ chatId }) => chatId),
  ).toEqual([ana.id]);

  await product.restart({ PUBLIC_URL: undefined, ADMIN_IDS: undefined });
  await expect.poll(() => telegram.menuButtons.get(ana.id)?.type).not.toBe('web_app');
  await expect.poll(() => commandsOf(`chat:${owner.id}/`)).toBeUndefined();
  expect(telegram.menuButtons.get('default')?.type).not.toBe('web_app');
  expect(telegram.refusals).toEqual([]);
});

test('a button that is being set during a stop is still taken away later', async () => {
  const miniApp = { PUBLIC_URL: 'https://books.example.org', TELEGRAM_UPDATES: 'polling' };
  product = await startProduct({ telegram, env: { ...env, ...miniApp } });
  const ana = telegram.user({ language_code: 'es' });
  const hold = product.waitForLog(/Stopping/).then(() => sleep(300));
  telegram.inject({ method: 'setChatMenuButton', chatId: ana.id, hold });
  await ana.ask('/start');
  await telegram.until(() => telegram.callsTo('setChatMenuButton').some(({ chatId }) => chatId === ana.id));

  await product.restart({ PUBLIC_URL: undefined });
  await expect.poll(() => telegram.menuButtons.get(ana.id)?.type).toBe('default');
});

test('a refused button stops no menu, and a flood wait neither delays replies nor repeats a menu', async () => {
  const owner = telegram.user();
  const description = 'Bad Request: BUTTON_URL_INVALID';
  telegram.inject({ method: 'setChatMenuButton', status: 400, description, times: Infinity });
  let release!: () => void;
  const hold = new Promise<void>((resolve) => (release = resolve));
  const calls = () => telegram.callsTo('setMyCommands');
  telegram.inject({ method: 'setMyCommands', when: () => calls().length === 5, hold, retryAfter: 1 });
  const miniApp = { PUBLIC_URL: 'https://books.example.org', TELEGRAM_UPDATES: 'polling' };
  product = await startProduct({ telegram, admins: [owner], env: { ...env, ...miniApp } });
  await product.waitForLog(/Could not update the bot's menus.*BUTTON_URL_INVALID/);
  await expect.poll(() => calls().length).toBe(5);
  expect((await owner.ask('/help')).text).toContain('/search');

  const releasedAt = performance.now();
  release();
  await expect.poll(() => commandsOf(`chat:${owner.id}/`)).toContain('invite');
  expect(calls()[5]!.at - releasedAt).toBeGreaterThanOrEqual(1000);
  expect(calls()).toHaveLength(telegram.commands.size + 1);
  const times = calls().map(({ at }) => at);
  expect(times.filter((at, index) => at - (times[index - 30] ?? -Infinity) < 1000)).toEqual([]);
});

test('polling loses nothing when update ids begin again, lower', async () => {
  product = await startProduct({ telegram, env });
  const ana = telegram.user();
  await ana.ask('zzone');
  const polls = () => telegram.callsTo('getUpdates');
  await expect.poll(() => telegram.pendingUpdates).toBe(0);
  // The poll after a fault comes back at once, empty, as a long one does on an idle day.
  const before = polls().length;
  await telegram.goDown();
  await telegram.comeUp();
  await expect.poll(() => polls().length).toBe(before + 2);

  await telegram.goDown();
  const chat = { id: ana.id, type: 'private' };
  telegram.push({
    update_id: 5,
    message: { message_id: 99, date: 1, from: ana.profile, chat, text: 'zztwo' },
  });
  await telegram.comeUp();
  await ana.chat.waitFor('zztwo');
});
