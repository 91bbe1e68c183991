import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { signInitData } from '../../src';
import { DESKTOP } from '../../src/browser';
import { DUNE_EPUB, noChromium, useLibrary } from './library';

describe.skipIf(noChromium)('signing in to a private library', () => {
  const world = useLibrary({});

  it('takes the owner from the console’s link to a download, by keyboard alone', async () => {
    const owner = await world.arrive(DESKTOP);
    const { page } = owner;
    await owner.signInAsOwner();
    expect(page.url()).toBe(`${world.product.url}/`);
    async function tabTo(selector: string) {
      await page.locator(selector).first().waitFor();
      while ((await page.locator(`${selector}:focus`).count()) === 0) await page.keyboard.press('Tab');
    }

    await tabTo('input');
    await page.keyboard.type('sandworms');
    await page.locator('mark', { hasText: 'sandworms' }).waitFor();
    await tabTo('.book-row');
    await page.keyboard.press('Enter');
    await tabTo('button:text("Download EPUB")');
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
    expect(download.suggestedFilename()).toMatch(/Dune.*\.epub$/);
    expect(await readFile(await download.path())).toEqual(DUNE_EPUB);

    await page.reload();
    await expect.poll(() => page.title()).toBe('Dune · Anaquel');
  });

  it('spends a link once, and ends the session on signing out', async () => {
    const [owner, other] = [await world.arrive(DESKTOP), await world.arrive(DESKTOP)];
    const link = await owner.signInAsOwner();
    await other.page.goto(link);
    await other.page.getByText('This link was already used').waitFor();

    const token = await owner.page.evaluate("localStorage.getItem('anaquel.token')");
    await owner.page.getByRole('link', { name: 'Settings' }).click();
    await owner.page.route('**/api/sessions/current', (route) => route.abort(), { times: 1 });
    await owner.page.getByRole('button', { name: 'Sign out' }).click();
    await owner.page.getByText('Check your connection').waitFor();
    expect(await owner.page.getByText('Sign in with a link').count(), 'while the token lives on').toBe(0);
    await owner.page.getByRole('button', { name: 'Sign out' }).click();
    await owner.page.getByText('Sign in with a link').waitFor();
    expect((await world.product.call('GET', '/api/me', { as: `Bearer ${token}` })).status).toBe(401);
  });

  it('lets a reader in by the link from /web, until their sessions are ended', async () => {
    const reader = world.telegram.user();
    await world.product.call('PUT', `/api/admin/readers/${reader.id}`, { body: { role: 'reader' } });
    const link = /#login=[\w-]+/.exec(JSON.stringify(await reader.ask('/web')))?.[0];
    const { page } = await world.arrive();
    await page.goto(`/books/${await world.idOf('dune')}${link}`);
    await page.getByRole('button', { name: 'Send to chat' }).click();
    await reader.chat.waitForDocument();
    await page.getByText('It’s in your chat').waitFor();

    await world.product.call('DELETE', '/api/sessions', { as: reader });
    await page.getByRole('button', { name: 'Favorite' }).click();
    await page.getByText('Your sign-in has expired').waitFor();
  });

  it('tells a stranger that it is private, and a reader with old launch data to open it again', async () => {
    const { page, reader } = await world.openInTelegram();
    await page.getByText('This library is private').waitFor();

    const late = await world.arrive();
    await late.openInTelegram(
      signInitData(world.telegram.token, reader.profile, { authDate: new Date(2020, 0) }),
    );
    await late.page.getByText('Close the library and open it again').waitFor();
  });
});
