import type { Page, Response } from 'playwright-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { DESKTOP, PHONE, seriousViolations, until } from '../../src/browser';
import { card, MARKUP, press, useOffice } from './office';
import { noChromium } from './visitors';

/** Each page, and text that it shows once it has loaded. */
const PAGES = {
  '': '@',
  '/libraries': 'Downloads',
  '/people': `Reader ${MARKUP}`,
  '/people?list=requests': `Applicant ${MARKUP}`,
  '/people?list=invites': 'https://t.me/',
  '/people?list=groups': `Group ${MARKUP}`,
  '/deliveries': `Markup ${MARKUP}`,
  '/books?q=markup': `Author ${MARKUP}`,
  '/books?list=hidden': 'Dracula',
  '/books?list=missed': '<u>zzzzqqqq</u>',
};

describe.skipIf(noChromium)("the admin panel's pages", () => {
  const office = useOffice();
  beforeAll(async () => {
    const { product, telegram, owner } = office;
    const reader = await office.reader(`Reader ${MARKUP}`, { scope: { allowedTags: [`Tag ${MARKUP}`] } });
    await office.applicant(`Applicant ${MARKUP}`);
    await office.ask(reader, 'markup');
    await office.titles(owner, '<u>zzzzqqqq</u>');
    await owner.in(telegram.group({ title: `Group ${MARKUP}`, members: [owner] })).ask('/allow');
    await product.call('POST', '/api/admin/invites', { body: {} });
    await product.call('PUT', `/api/admin/hidden-books/${await office.bookId('dracula')}`);
  });

  async function expectSound(page: Page, text: string) {
    await page.getByText(text).last().waitFor();
    await until(page, "document.getAnimations().every(({ playState }) => playState !== 'running')");
    expect(await seriousViolations(page), text).toEqual([]);
    expect(await page.locator('img[src=x], u').count(), text).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth'), text).toBeLessThanOrEqual(
      page.viewportSize()!.width,
    );
  }

  it.each([
    ['a dark phone in Telegram, in Spanish', { ...PHONE, colorScheme: 'dark' as const }, 'es'],
    ['a light desktop', DESKTOP, 'en'],
  ])('are accessible, fit the screen and keep markup as text on %s', async (_, options, language) => {
    await office.product.call('PATCH', '/api/me', { as: office.owner, body: { language } });
    const visitor = await office.arrive(options);
    const { page } = visitor;
    if (options === DESKTOP) await visitor.signInAsOwner();
    else await visitor.openInTelegram(office.owner.initData(), '/admin');
    await page.getByRole('navigation').first().waitFor();
    for (const [path, text] of Object.entries(PAGES)) {
      await page.goto(`/admin${path}`);
      await expectSound(page, text);
    }
    await page.goto('/admin/people');
    await press(page, `Reader ${MARKUP}`);
    await expectSound(page, `Tag ${MARKUP}`);
  });

  it.each(['en', 'es'])('show every tab and choice on the narrowest phone, in %s', async (language) => {
    await office.product.call('PATCH', '/api/me', { as: office.owner, body: { language } });
    const visitor = await office.arrive({ ...PHONE, viewport: { width: 320, height: 640 } });
    await visitor.openInTelegram(office.owner.initData(), '/admin/deliveries');
    await visitor.page.getByRole('radiogroup').waitFor();
    const cutOff = `[...document.querySelectorAll('.panel .tabs, [role=radiogroup]')]
      .filter((row) => row.scrollWidth > row.clientWidth).map((row) => row.innerText)`;
    expect(await visitor.page.evaluate(cutOff)).toEqual([]);
    await office.product.call('PATCH', '/api/me', { as: office.owner, body: { language: 'en' } });
  });

  it('are not loaded before an admin opens them, and turn a reader away', async () => {
    const visitor = await office.arrive();
    const { page } = visitor;
    const sources: Response[] = [];
    page.on('response', (response) => /\.(js|css)$/.test(response.url()) && sources.push(response));
    const loadedPanel = async () =>
      (await Promise.all(sources.map((source) => source.text()))).some((text) =>
        /hit-rate|Work saved/.test(text),
      );
    await visitor.openInTelegram(office.owner.initData());
    await visitor.settle();
    expect(await loadedPanel()).toBe(false);
    await page.getByRole('link', { name: 'Admin' }).click();
    await card(page, 'Queue').waitFor();
    expect(await loadedPanel()).toBe(true);

    const readers = await office.open('/admin/people', await office.reader('Plain'));
    await readers.waitForURL(({ pathname }) => pathname === '/');
    expect(await readers.getByRole('link', { name: 'Admin' }).count()).toBe(0);
  });

  it('poll only while they can be seen', async () => {
    const visitor = await office.arrive();
    const { page } = visitor;
    await page.clock.install();
    await visitor.openInTelegram(office.owner.initData(), '/admin');
    await card(page, 'Queue').waitFor();
    await page.evaluate(`{
      const plain = fetch;
      window.polls = 0;
      window.fetch = (url, init) => ((polls += url.startsWith('/api/admin')), plain(url, init));
    }`);
    async function pollsInAMinute() {
      await page.evaluate('polls = 0');
      await page.clock.runFor(60_000);
      return page.evaluate<number>('polls');
    }
    const show = (state: string) =>
      page.evaluate(
        `Object.defineProperty(document, 'visibilityState', { value: '${state}', configurable: true })`,
      );

    await show('hidden');
    expect(await pollsInAMinute()).toBe(0);
    await show('visible');
    expect(await pollsInAMinute()).toBeGreaterThan(0);
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('heading', { name: 'Settings' }).waitFor();
    expect(await pollsInAMinute()).toBe(0);
  });
});
