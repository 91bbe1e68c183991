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

function pair(code: string, client = '192.0.2.1') {
  const headers = { 'x-forwarded-for': client };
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

    await page.goto(`${home.product.url}/ink`);
    await page.getByRole('textbox').fill(` ${(await codeOf(ana)).toUpperCase()}`);
    await page.getByRole('button', { name: 'Pair' }).click();
    await page.getByRole('textbox', { name: 'Title, author or subject' }).fill('almanac');
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForURL(/almanac/);
    await page.getByRole('link', { name: 'Next page' }).click();
    await expect.poll(titles).toHaveLength(2);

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

    await page.getByRole('button', { name: 'Unpair this device' }).click();
    await expect.poll(() => page.locator('h1').textContent()).toBe('Pair this e-reader');
  });

  it('takes a code once, and its cookie opens only this page until the bot unpairs it', async () => {
    const ana = await home.reader();
    const code = await codeOf(ana);
    const cookie = (await pair(code)).headers.get('set-cookie')!.split(';')[0];
    expect((await pair(code)).status).toBe(400);
    const statusOf = async (path: string) =>
      (await home.product.fetch(path, { as: null, headers: { cookie } })).status;
    expect([await statusOf('/ink'), await statusOf('/api/me'), await statusOf('/opds')]).toEqual([
      200, 401, 401,
    ]);
    await ana.tap('Unpair all my devices');
    expect(await statusOf('/ink')).toBe(401);
  });

  it('stops looking at codes, even the right one, after five wrong ones', async () => {
    const code = await codeOf(await home.reader());
    for (let guess = 0; guess < 5; guess++) await pair(`guess${guess}`, '192.0.2.2');
    const refused = await pair(code, '192.0.2.2');
    expect([refused.status, await refused.text()]).toEqual([
      429,
      expect.stringContaining('Too many wrong codes'),
    ]);
  });
});
