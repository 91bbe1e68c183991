import { describe, expect, it } from 'vitest';
import { DESKTOP } from '../../src/browser';
import { noChromium, useLibrary } from './library';

describe.skipIf(noChromium)('the language of the Mini App', () => {
  const world = useLibrary();

  it('is that of the server’s refusals too, when it is the browser’s and not Telegram’s', async () => {
    const reader = world.telegram.user({ language_code: 'es' });
    const link = /#login=[\w-]+/.exec(JSON.stringify(await reader.ask('/web')))?.[0];
    await world.product.call('PUT', `/api/admin/readers/${reader.id}`, { body: { dailyQuota: 1 } });
    await world.product.call('POST', '/api/deliveries', {
      as: reader,
      body: { bookId: await world.idOf('dune') },
    });
    const body = { bookId: await world.idOf('soledad') };
    const refusal = async (headers = {}) =>
      (await world.product.call<any>('POST', '/api/deliveries', { as: reader, body, headers })).body.detail;
    const english = await refusal({ 'accept-language': 'en' });
    expect(english).not.toBe(await refusal());

    const { page } = await world.arrive(DESKTOP);
    await page.goto(`/books/${body.bookId}${link}`);
    await page.getByRole('button', { name: 'Send to chat' }).click();
    await page.getByRole('alert').getByText(english.slice(0, 25)).waitFor();
  });

  it('falls back to English, left to right, when it cannot be loaded', async () => {
    const visitor = await world.arrive();
    await visitor.page.route('**/assets/app-*.js', async (route) => {
      const response = await route.fetch();
      await (/\p{sc=Arabic}/u.test(await response.text()) ? route.abort() : route.fulfill({ response }));
    });
    await visitor.openInTelegram(world.telegram.user({ language_code: 'ar' }).initData());
    await visitor.page.getByRole('heading', { name: 'New arrivals' }).waitFor();
    await expect
      .poll(() => visitor.page.evaluate('[document.dir, document.documentElement.lang]'))
      .toEqual(['ltr', 'en']);
  });

  it('changes the bot’s menu', async () => {
    const { page, reader } = await world.openInTelegram('/settings');
    await page.getByLabel('Language', { exact: true }).selectOption('de');
    await expect
      .poll(() =>
        JSON.stringify([...world.telegram.commands].filter(([key]) => key.includes(`${reader.id}`))),
      )
      .toContain('Einstellungen');
  });

  it('splits no word of a tab in German at 320 px', async () => {
    const visitor = await world.arrive({ viewport: { width: 320, height: 640 } });
    await visitor.openInTelegram(world.telegram.user({ language_code: 'de' }).initData(), '/shelf');
    await visitor.settle();
    const lines = await visitor.page.evaluate<number[]>(`
      [...document.querySelectorAll('.tabs a, .navigation a span')].map((tab) => {
        const range = new Range();
        range.selectNodeContents(tab);
        return range.getClientRects().length;
      })`);
    expect(new Set(lines)).toEqual(new Set([1]));
  });
});
