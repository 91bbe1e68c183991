import { readFileSync } from 'node:fs';
import { findChromium } from '@anaquel/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { FakeUser } from '../../src';
import { launchChromium } from '../../src/browser';
import { useHousehold } from './household';

const AWKWARD = '<script>alert("1")</script> & <b>años';

const home = useHousehold([
  { title: AWKWARD, authors: ['<i>Hanna'], formats: { epub: 'the epub' } },
  ...Array.from({ length: 10 }, (_, index) => ({ title: `Almanac ${index}` })),
]);

const codeOf = async (user: FakeUser) => /Code: (\S+)/.exec((await user.ask('/kobo')).text)![1];

function pair(code: string, browser = 'Kobo') {
  const headers = { 'user-agent': browser };
  return home.product.fetch('/ink/pair', {
    as: null,
    method: 'POST',
    body: new URLSearchParams({ code }),
    headers,
    redirect: 'manual',
  });
}

describe('the e-ink page', () => {
  it.skipIf(!findChromium())('pairs, searches, pages and downloads without scripts', async () => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ javaScriptEnabled: false, viewport: { width: 600, height: 800 } });
    const titles = () => page.locator('h2').allTextContents();
    const ana = await home.reader();
    await home.product.call('PUT', `/api/favorites/${await home.bookId('hanna')}`, { as: ana });

    await page.goto(`${home.product.url}/ink/`);
    await page.getByRole('textbox').fill(` ${(await codeOf(ana)).toUpperCase()}`);
    await page.getByRole('button', { name: 'Pair' }).click();
    await page.getByRole('textbox', { name: 'Title, author or subject' }).fill('almanac');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForURL(/almanac/);
    await page.getByRole('link', { name: 'Next page' }).click();
    await expect.poll(titles).toHaveLength(2);
    await page.getByRole('link', { name: 'Previous page' }).click();
    await expect.poll(titles).toHaveLength(8);

    await page.getByRole('link', { name: 'Favorites' }).click();
    await expect.poll(titles).toEqual([AWKWARD]);
    const link = page.getByRole('link', { name: /^EPUB/ });
    const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('the epub');
    const withoutCookie = await home.product.fetch((await link.getAttribute('href'))!, { as: null });
    expect([withoutCookie.url, await withoutCookie.text()]).toEqual([
      expect.stringContaining('anos.epub?'),
      'the epub',
    ]);

    await page.getByRole('link', { name: 'Unpair this device' }).click();
    await page.getByRole('button', { name: 'Unpair this device' }).click();
    await expect.poll(() => page.locator('h1').textContent()).toBe('Pair this e-reader');
  });

  it('takes a code from one browser, however often it taps, and its cookie opens only this page until the bot unpairs it', async () => {
    const ana = await home.reader();
    const code = await codeOf(ana);
    const cookie = (await pair(code)).headers.get('set-cookie')!.split(';')[0];
    expect((await pair(code)).headers.get('set-cookie')).toContain(cookie);
    expect((await pair(code, 'Another')).status).toBe(400);
    const statusOf = async (path: string) =>
      (await home.product.fetch(path, { as: null, headers: { cookie } })).status;
    expect([await statusOf('/ink'), await statusOf('/api/me'), await statusOf('/opds')]).toEqual([
      200, 401, 401,
    ]);
    await ana.tap('Unpair all my devices');
    expect(await statusOf('/ink')).toBe(401);
  });

  it("words every error in the reader's language, as a page", async () => {
    const ana = await home.reader({}, { language_code: 'es' });
    const { code } = (await home.product.call<any>('POST', '/api/me/pairings', { as: ana })).body;
    const cookie = (await pair(code)).headers.get('set-cookie')!.split(';')[0];
    for (const path of [
      '/ink?list=authors&id=nobody',
      `/ink?q=${'x'.repeat(300)}`,
      '/ink/books/none/epub/a.epub',
    ]) {
      const page = await (await home.product.fetch(path, { as: null, headers: { cookie } })).text();
      expect(page).toMatch(/<html lang="es"[^]*class="notice"/);
      expect(page).not.toMatch(/at most|That book/);
    }
  });

  it('stops looking at codes, even the right one, after five wrong ones', async () => {
    const code = await codeOf(await home.reader());
    for (let guess = 0; guess < 5; guess++) await pair(`guess${guess}`);
    const refused = await pair(code);
    expect([refused.status, await refused.text()]).toEqual([
      429,
      expect.stringContaining('Too many wrong codes'),
    ]);
  });
});
