import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { DESKTOP } from '../../src/browser';
import { noChromium, rows, titles, useLibrary } from './library';

const rowTop = (page: Page, position: number) =>
  page.evaluate<number | undefined>(
    `document.querySelector('li[aria-posinset="${position}"]')?.getBoundingClientRect().top`,
  );

describe.skipIf(noChromium)('the reader’s place', () => {
  const world = useLibrary();

  async function openAtRow101(viewport: { width: number; height: number }) {
    const visitor = await world.arrive({ viewport });
    const { page } = visitor;
    await page.clock.install();
    await visitor.openInTelegram(world.telegram.user().initData(), '/search?q=almanac');
    await rows(page).first().waitFor();
    await expect
      .poll(async () => {
        await page.evaluate(
          `scrollBy(0, document.querySelector('.rows').getBoundingClientRect().top + 100 * 108 - 200)`,
        );
        return rowTop(page, 101);
      })
      .toBeCloseTo(200, -1);
    return page;
  }

  it('is kept through a reload, and on going back after a long time', async () => {
    const page = await openAtRow101({ width: 360, height: 720 });
    await page.reload();
    await expect.poll(() => rowTop(page, 101)).toBeCloseTo(200, -1);

    await page.locator('li[aria-posinset="101"] a').click();
    await page.getByRole('heading', { level: 1, name: /Almanac/ }).waitFor();
    await page.clock.fastForward('10:00');
    await page.goBack();
    await expect.poll(() => rowTop(page, 101)).toBeCloseTo(200, -1);
  });

  it('is kept when a tablet turns, and the list gains a column', async () => {
    const page = await openAtRow101({ width: 820, height: 1180 });
    await page.setViewportSize({ width: 1180, height: 820 });
    await expect.poll(() => rowTop(page, 101)).toBeCloseTo(100, -2);
    await page.setViewportSize({ width: 820, height: 1180 });
    await expect.poll(() => rowTop(page, 101)).toBeCloseTo(200, -2);
  });

  it('stays on the page when Back closes a sheet, and a closed sheet leaves no step behind', async () => {
    const visitor = await world.arrive(DESKTOP);
    const { page } = visitor;
    await visitor.signInAsOwner();
    await page.getByRole('searchbox').click();
    const openTags = () => page.getByRole('button', { name: 'Tag', exact: true }).click();
    const sheet = page.getByRole('dialog');

    await openTags();
    await sheet.waitFor();
    await page.goBack();
    await sheet.waitFor({ state: 'detached' });
    expect(page.url()).toContain('/search');

    await openTags();
    await sheet.getByRole('button', { name: 'Science fiction' }).click();
    await expect.poll(() => titles(page)).toHaveLength(3);
    await expect
      .poll(() => page.evaluate('!history.state.sheet && location.search'))
      .toContain('tag=Science');
    await page.goBack();
    await page.getByRole('heading', { name: 'New arrivals' }).waitFor();
  });
});
