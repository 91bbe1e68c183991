import { describe, expect, it } from 'vitest';
import { DESKTOP, PHONE, scriptBytesBeforePaint, seriousViolations } from '../../src/browser';
import { MARKUP, noChromium, useLibrary } from './library';

describe.skipIf(noChromium)('the pages of the Mini App', () => {
  const world = useLibrary();

  it.each([
    ['Telegram', 'light'],
    ['Telegram', 'dark'],
    ['a browser', 'light'],
    ['a browser', 'dark'],
  ] as const)('pass axe and fit the screen in %s, %s', async (host, colorScheme) => {
    const visitor = await world.arrive({ ...(host === 'Telegram' ? PHONE : DESKTOP), colorScheme });
    if (host === 'Telegram') await visitor.openInTelegram(world.telegram.user().initData());
    else await visitor.signInAsOwner();

    const paths = ['/', '/search?q=dune&format=epub', `/books/${await world.idOf('dune')}`];
    // Structure does not change with the scheme, and these pages add no colours.
    if (colorScheme === 'light') paths.push('/authors', '/shelf', '/settings');
    for (const path of paths) {
      await visitor.page.goto(path);
      await visitor.settle();
      expect(await seriousViolations(visitor.page), path).toEqual([]);
      expect(
        await visitor.page.evaluate('document.body.scrollWidth <= document.body.clientWidth'),
        path,
      ).toBe(true);
    }
  });

  it('show markup in every field as text, under a policy that allows no inline script', async () => {
    const policy = (await world.product.fetch('/')).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'self'");
    expect(policy).not.toContain('unsafe');

    const { page } = await world.openInTelegram(`/search?q=${encodeURIComponent('markup <img')}`);
    const shows = async (...fields: string[]) => {
      for (const field of fields) await page.getByText(`${field} ${MARKUP}`).first().waitFor();
      expect(await page.locator('main :is(b, script, img[src=x])').count()).toBe(0);
    };
    await shows('Markup', 'Author', 'Series');
    await page.getByRole('link', { name: /^Markup/ }).click();
    await shows('Markup', 'Author', 'Series', 'Tag', 'Publisher');
    await page.getByText('text where 1 < 2.').waitFor();

    for (const field of ['Author', 'Series', 'Tag']) {
      await page.getByRole('link', { name: new RegExp(`^${field} <img`) }).click();
      await page.getByRole('list', { name: 'Books' }).waitFor();
      await shows(field, 'Markup');
      await page.goBack();
    }
  });

  it('mirror for a language written right to left', async () => {
    const { page } = await world.openInTelegram('/search?q=soledad');
    await page.locator('.book-row').waitFor();
    await page.evaluate("document.dir = 'rtl'");
    const cover = (await page.locator('.book-row .cover').boundingBox())!;
    const title = (await page.locator('.book-row strong').boundingBox())!;
    expect(cover.x + cover.width).toBe(PHONE.viewport.width - 16);
    expect(cover.x - (title.x + title.width)).toBeCloseTo(14, 0);
  });

  it('keep a picture inside its cover in Arabic', async () => {
    const bookId = await world.idOf('dune');
    const { page, reader, visitor } = await world.openInTelegram('/', { language_code: 'ar' });
    await world.product.call('PUT', `/api/favorites/${bookId}`, { as: reader });
    await page.reload();
    await visitor.settle();
    const picture = page.locator('[dir=rtl] .shelf .cover img').first();
    expect(await picture.boundingBox()).toEqual(await picture.locator('..').boundingBox());
  });

  it('explain a library that is being read, and fill up when it has been', async () => {
    const visitor = await world.arrive();
    const { page } = visitor;
    await page.route('**/api/home', (route) => route.fulfill({ json: { shelves: [] } }));
    await page.route('**/api/revision', (route) =>
      route.fulfill({ json: { catalog: 'empty', state: 'empty' } }),
    );
    await page.route('**/api/scan-progress', (route) =>
      route.fulfill({ json: { scanning: true, fraction: 0.4 } }),
    );
    await visitor.openInTelegram(world.telegram.user().initData());
    expect(await page.getByRole('progressbar', { name: 'Filling the shelves' }).getAttribute('value')).toBe(
      '0.4',
    );

    await page.unrouteAll();
    await page.getByRole('heading', { name: 'New arrivals' }).waitFor();
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
  });

  it('say that a book is not there', async () => {
    const { page } = await world.openInTelegram('/books/gone');
    await page.getByRole('heading', { name: 'Not in the library' }).waitFor();
  });

  it('need at most 130 kB of gzipped script to paint, and do not shift as covers arrive', async () => {
    // Greek has the longest catalogue.
    const { page, visitor } = await world.openInTelegram('/', { language_code: 'el' });
    await page.locator('html[lang=el] h2').first().waitFor();
    await visitor.settle();
    const bytes = await scriptBytesBeforePaint(page);
    expect(bytes).toBeGreaterThan(50_000);
    expect(bytes).toBeLessThanOrEqual(130_000);

    const shifts = await page.evaluate(`{
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: 'layout-shift', buffered: true });
      observer.takeRecords().length }`);
    expect(shifts).toBe(0);
  });
});
