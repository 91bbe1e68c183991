import { findRedis, freePort, startRedis } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';

describe('anaquel doctor', () => {
  let telegram: FakeTelegram;
  let owner: FakeUser;
  let product: Product;
  beforeAll(async () => {
    telegram = await FakeTelegram.start();
    owner = telegram.user();
    product = await startProduct({ telegram, updates: 'webhook', admins: [owner], scanned: true });
  });
  afterAll(async () => {
    await product.close();
    await telegram.close();
  });

  it('passes a healthy server and disturbs nothing', async () => {
    const before = telegram.calls.length;
    const { code, output } = await product.run(['doctor']);
    expect(output).toMatch(
      /Running[^]*state.db is sound[^]*@anaquel_test_bot[^]*webhook is registered[^]* answers/,
    );
    expect(code).toBe(0);
    expect(telegram.calls.slice(before).filter(({ method }) => /Updates|Webhook$/.test(method))).toEqual([]);
  });

  it('gives the fix for each failure, and shows no secret', async () => {
    const nowhere = `127.0.0.1:${await freePort()}`;
    telegram.inlineMode = false;
    const { code, output } = await product.run(['doctor'], {
      LIBRARY_PATH: '/no/such/library',
      PUBLIC_URL: `http://${nowhere}`,
      REDIS_URL: `redis://:hunter2@${nowhere}`,
    });
    expect(output).toMatch(/FAIL +Libraries .*\/no\/such\/library.*\n +Fix: Correct LIBRARY_PATH/);
    expect(output).toMatch(/warn +Telegram +Inline mode is off\n +Fix: Send \/setinline/);
    expect(output).toMatch(/FAIL +Telegram +Updates go to a webhook/);
    expect(output).toMatch(/FAIL +Public URL .*ECONNREFUSED.*\n +Fix:/);
    expect(output).toMatch(/FAIL +Redis .*ECONNREFUSED.*\n +Fix:/);
    expect(output).not.toMatch(new RegExp(`hunter2|${telegram.token}`));
    expect(code).toBe(1);
  });

  it.each([
    [{ TELEGRAM_BOT_TOKEN: '1:wrong' }, /FAIL +Telegram .*does not accept the bot's token.*@BotFather/],
    [{ TZ: 'Europe/Madird' }, /FAIL +Settings +TZ .* no time zone/],
    [{ PORT: 'eighty' }, /FAIL +Settings +PORT must/],
  ])('explains %j', async (env, message) => {
    expect(await product.run(['doctor'], env)).toMatchObject({
      code: 1,
      output: expect.stringMatching(message),
    });
  });

  it('notices that the bot has lost its place in an allowed group', async () => {
    const club = telegram.group({ admins: [owner] });
    await owner.in(club).ask('/allow');
    expect((await product.run(['doctor'])).output).toContain('has the rights it needs in "Book club"');
    club.members.set(telegram.bot.id, { user: telegram.bot, status: 'restricted', is_member: true });
    expect((await product.run(['doctor'])).output).toMatch(
      /FAIL +Telegram +The bot may not send .* "Book club"/,
    );
  });

  it.skipIf(!findRedis())('reaches Redis', async () => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    expect((await product.run(['doctor'], { REDIS_URL: redis.url })).output).toMatch(/ok +Redis .* answers/);
  });

  it("reports the webhook's last error", async () => {
    await product.stop();
    owner.say('anyone there?');
    await telegram.until(() => telegram.webhook?.lastError?.message.includes('ECONNREFUSED'));
    expect((await product.run(['doctor'])).output).toMatch(
      /FAIL +Telegram +The webhook last failed .*ECONNREFUSED/,
    );
  });
});
