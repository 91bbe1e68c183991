import { describe, expect, it } from 'vitest';
import { DESKTOP, seriousViolations, THEMES } from '../../src/browser';
import { noChromium, useLibrary } from './library';

describe.skipIf(noChromium)('a sheet in the Mini App', () => {
  const world = useLibrary();

  async function openSheet() {
    const visitor = await world.arrive({ ...DESKTOP, colorScheme: 'dark' });
    const client = await visitor.openInTelegram(world.telegram.user().initData(), '/settings');
    await visitor.page.getByRole('region', { name: 'Reading devices' }).getByRole('button').first().click();
    const sheet = visitor.page.getByRole('dialog');
    await sheet.locator('.filled').waitFor();
    await visitor.settle();
    return { page: visitor.page, client, sheet };
  }

  it("has a legible main button, whatever colours Telegram's theme gives it", async () => {
    const { page, client } = await openSheet();
    for (const [button_color, button_text_color] of [
      [THEMES.dark.button_color, '#ffffff'],
      ['#50a8eb', '#ffffff'],
      ['#f0c330', '#ffffff'],
      ['#3e5c88', '#111111'],
    ]) {
      await client.send('theme_changed', {
        theme_params: { ...THEMES.dark, button_color, button_text_color },
      });
      expect(
        await page.evaluate("document.documentElement.style.getPropertyValue('--tg-button-color')"),
      ).toBe(button_color);
      expect(await seriousViolations(page), button_color).toEqual([]);
    }
  });

  it('stays open when a selection ends outside it, and closes on a click there', async () => {
    const { page, sheet } = await openSheet();
    await sheet.locator('p').first().hover();
    await page.mouse.down();
    await page.mouse.move(5, 5);
    await page.mouse.up();
    expect(await sheet.count()).toBe(1);

    await page.mouse.click(5, 5);
    await sheet.waitFor({ state: 'detached' });
  });
});
