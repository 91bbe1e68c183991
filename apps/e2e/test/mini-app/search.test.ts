import { describe, expect, it } from 'vitest';
import { ALMANACS, noChromium, rows, titles, useLibrary } from './library';

describe.skipIf(noChromium)('searching and browsing in the Mini App', () => {
  const world = useLibrary();

  it('keeps the old rows while it waits, and drops an answer that comes late', async () => {
    const { page } = await world.openInTelegram('/search?q=soledad');
    await expect.poll(() => titles(page)).toEqual(['Cien años de soledad']);

    let hold!: (answer: () => Promise<void>) => void;
    const held = new Promise<() => Promise<void>>((resolve) => (hold = resolve));
    await page.route(/q=atlas/, async (route) => {
      const response = await route.fetch();
      hold(() => route.fulfill({ response }));
    });
    await page.getByRole('searchbox').fill('atlas');
    const answerLate = await held;
    expect(await titles(page)).toEqual(['Cien años de soledad']);

    await page.getByRole('searchbox').fill('messiah');
    await expect.poll(() => titles(page)).toEqual(['Dune Messiah']);
    await answerLate();
    await page.getByRole('link', { name: /Dune Messiah/ }).click();
    await page.goBack();
    await expect.poll(() => titles(page)).toEqual(['Dune Messiah']);
  });

  it('stops fetching the covers of rows that are about to be replaced', async () => {
    const { page } = await world.openInTelegram('/search?q=soledad');
    await page.route(/\/cover\?|q=atlas/, () => undefined);
    const [cover] = await Promise.all([
      page.waitForRequest(/\/cover\?/),
      page.getByRole('searchbox').fill('sandworms'),
    ]);
    await page.getByRole('searchbox').fill('atlas');
    await expect.poll(() => cover.failure()?.errorText).toBe('net::ERR_ABORTED');
  });

  it('marks matches in titles, names and synopses, and says when it corrected the spelling', async () => {
    const { page } = await world.openInTelegram('/search?q=anos+marq');
    const marks = () => page.locator('mark').allTextContents();
    await expect.poll(marks).toEqual(['años', 'Márq']);
    await page.getByRole('searchbox').fill('sandworms');
    await expect.poll(marks).toEqual(['sandworms']);
    await page.getByRole('searchbox').fill('soledda');
    await page.getByText('Showing results for “soledad”').waitFor();
    await expect.poll(marks).toEqual(['soledad']);
  });

  it('filters by language, format and tag, sorts, and keeps all that through a reload', async () => {
    const { page } = await world.openInTelegram('/search');
    await page.getByLabel('Language').selectOption({ label: 'Spanish' });
    await expect.poll(() => titles(page)).toEqual(['Cien años de soledad']);
    await page.getByLabel('Format').selectOption('pdf');
    await page.getByRole('button', { name: 'Remove filters' }).click();

    await page.getByRole('button', { name: 'Tag', exact: true }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Science fiction' }).click();
    await page.getByLabel('Sort').selectOption('title');
    await page.reload();
    await expect.poll(() => titles(page)).toEqual(['Children of Dune', 'Dune', 'Dune Messiah']);
  });

  it('remembers a search that led to a book', async () => {
    const { page, client } = await world.openInTelegram('/search?q=soledad');
    await rows(page).getByRole('link').click();
    await client.send('back_button_pressed');
    await page.getByRole('search').getByRole('button', { name: 'Clear' }).click();
    await page
      .getByRole('region', { name: 'Recent searches' })
      .getByRole('button', { name: 'soledad' })
      .click();
    await expect.poll(() => titles(page)).toEqual(['Cien años de soledad']);
  });

  it('scrolls to the last result with few rows in the page, and comes back to the same place', async () => {
    const { page, client } = await world.openInTelegram('/search?q=almanac');
    const last = page.locator(`li[aria-posinset="${ALMANACS}"]`);
    await expect
      .poll(async () => {
        await page.evaluate('scrollTo(0, document.body.scrollHeight)');
        return last.count();
      })
      .toBe(1);
    expect(await rows(page).count()).toBeLessThan(20);

    await page.evaluate('scrollTo(0, 20_000)');
    const row = page.locator('li[aria-posinset="188"]');
    await row.scrollIntoViewIfNeeded();
    const before = [await row.textContent(), await row.boundingBox()];
    await row.getByRole('link').click();
    await page.getByRole('heading', { level: 1, name: /Almanac/ }).waitFor();
    expect(await page.evaluate('scrollY')).toBe(0);
    await client.send('back_button_pressed');
    await expect.poll(async () => [await row.textContent(), await row.boundingBox()]).toEqual(before);
  });

  it('browses authors, series and tags', async () => {
    const { page } = await world.openInTelegram('/authors');
    await page.getByRole('searchbox').fill('herb');
    await page.getByRole('link', { name: 'Frank Herbert 3 books' }).click();
    await expect.poll(() => rows(page).count()).toBe(3);

    await page.goto('/series');
    await page.getByRole('link', { name: /Dune Chronicles/ }).click();
    await expect.poll(() => titles(page)).toEqual(['Dune', 'Dune Messiah', 'Children of Dune']);

    await page.goto('/tags');
    await page.getByRole('link', { name: /Science fiction/ }).click();
    await expect.poll(() => rows(page).count()).toBe(3);
  });

  it('says when it is offline, and carries on when the connection returns', async () => {
    const { page } = await world.openInTelegram('/search?q=soledad');
    await rows(page).waitFor();
    await page.context().setOffline(true);
    await page.getByRole('searchbox').fill('atlas');
    await page.getByText('Can’t reach the library').waitFor();
    await page.context().setOffline(false);
    await expect.poll(() => titles(page)).toEqual(['Atlas of Everything']);
  });
});
