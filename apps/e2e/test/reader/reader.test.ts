import { eventually } from '@anaquel/fixtures';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { DESKTOP, seriousViolations, until } from '../../src/browser';
import { noChromium, useLibrary } from '../mini-app/library';
import { BOOKS, epubOf, NOVEL, NOVEL_WITH_PREFACE, ON_SCREEN, SECTION } from './books';

describe.skipIf(noChromium)('the reader', () => {
  const world = useLibrary(undefined, [...BOOKS, { title: 'Revised', formats: { epub: epubOf(NOVEL) } }]);
  const onScreen = (page: Page) => page.evaluate<string[]>(ON_SCREEN);
  const button = (page: Page, name: string) => page.getByRole('button', { name });
  const opened = (page: Page) => page.locator('.reader-foot').waitFor();

  async function read(title: string) {
    const id = await world.idOf(title);
    const visit = await world.openInTelegram(`/books/${id}/read`);
    await opened(visit.page);
    const call = async (method: string, what: string, body?: object) =>
      (await world.product.call<any>(method, `/api/books/${id}/${what}`, { as: visit.reader, body })).body;
    const saved = (holds: (reading: any) => unknown) =>
      eventually(async () => holds(await call('GET', 'reading')), 'the place to be saved');
    return { ...visit, id, call, saved };
  }
  async function changing(page: Page, action: () => Promise<unknown>) {
    const before = await onScreen(page);
    await action();
    await until(page, `${ON_SCREEN}.length && ${ON_SCREEN}.join() !== '${before.join()}'`);
  }
  const turn = (page: Page) => changing(page, () => page.touchscreen.tap(340, 400));
  async function use(page: Page, name: string) {
    await page.locator('dialog').waitFor({ state: 'detached' });
    if (await page.locator('[data-bars=false]').count()) await page.locator('.reader-head').click();
    await button(page, name).click();
  }
  async function goToChapter(page: Page, number: number) {
    await use(page, 'Contents');
    await changing(page, () =>
      page
        .locator('dialog')
        .getByRole('button', { name: `Chapter ${number}` })
        .click(),
    );
  }
  async function swipe(page: Page, from: number, to: number) {
    const devTools = await page.context().newCDPSession(page);
    const touch = (type: any, ...xs: number[]) =>
      devTools.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x) => ({ x, y: 400 })) });
    await touch('touchStart', from);
    for (let step = 1; step <= 5; step++) await touch('touchMove', from + ((to - from) * step) / 5);
    await touch('touchEnd');
  }
  const select = (page: Page) =>
    page.evaluate(`${SECTION}.getSelection().selectAllChildren(${SECTION}.querySelector('h1'))`);

  it('fills Telegram’s screen, turns by swipe, and leaves by its Back button, sheet first', async () => {
    const { page, client, saved } = await read('Tides');
    await expect.poll(() => client.last('request_fullscreen')).toBeDefined();
    await client.send('safe_area_changed', { top: 40, bottom: 20, left: 0, right: 0 });
    expect((await page.locator('.reader-head').boundingBox())?.y).toBe(40);
    await swipe(page, 320, 40);
    await saved(({ progress, status }) => progress > 0 && status === 'reading');

    await use(page, 'Appearance');
    expect(await seriousViolations(page)).toEqual([]);
    await client.send('back_button_pressed');
    await page.locator('dialog').waitFor({ state: 'detached' });
    await goToChapter(page, 2);
    await until(page, '!history.state.sheet');
    await client.send('back_button_pressed');
    await page.getByRole('searchbox').waitFor();
    await expect.poll(() => client.last('exit_fullscreen')).toBeDefined();
  });

  it('turns the other way in a right-to-left book, and shows two columns on a wide screen', async () => {
    const { page, saved } = await read('Mirror');
    await page.keyboard.press('ArrowLeft');
    await saved(({ progress }) => progress > 0);

    const desktop = await world.arrive(DESKTOP);
    await desktop.openInTelegram(
      world.telegram.user().initData(),
      `/books/${await world.idOf('Tides')}/read`,
    );
    await opened(desktop.page);
    expect(await desktop.page.evaluate(`${SECTION}.querySelector('p').offsetWidth`)).toBeLessThan(640);
  });

  it('keeps the place through a change of size, scrolling, and a new copy of the file', async () => {
    const { page, call, saved } = await read('Revised');
    await goToChapter(page, 2);
    await turn(page);
    await turn(page);
    const [first] = await onScreen(page);
    await saved(({ place }) => place?.path === `/p[${first!.slice(2)}]`);
    const { place } = await call('GET', 'reading');

    await use(page, 'Appearance');
    await page.getByLabel('Text size').fill('26');
    await until(
      page,
      `getComputedStyle(${SECTION}.body).fontSize === '26px' && ${ON_SCREEN}.includes('${first}')`,
    );
    await page.getByLabel('Scroll instead').check();
    await page.getByLabel('Scroll instead').uncheck();
    await until(page, `${ON_SCREEN}.includes('${first}')`);
    expect((await call('GET', 'reading')).place).toEqual(place);

    world.library.edit(BOOKS.length + 1, { formats: { epub: NOVEL_WITH_PREFACE } });
    await world.product.scan();
    await page.reload();
    await opened(page);
    expect(await onScreen(page)).toContain(first);
  });

  it('offers another device’s place, and overwrites it only when told to', async () => {
    const { page, call, saved } = await read('Tides');
    await turn(page);
    await saved(({ place }) => place);
    const kobo = {
      place: { format: 'epub', section: 2, path: '/p[12]' },
      progress: 0.8,
      device: 'Kobo',
      deviceId: 'k',
    };
    await call('PUT', 'reading', kobo);
    await turn(page);
    await page.getByText('On another device you are at 80%').waitFor();
    expect((await call('GET', 'reading')).device).toBe('Kobo');
    await page.reload();
    await button(page, 'Stay here').click();
    await saved(({ place }) => place.section === 0);

    await call('PUT', 'reading', kobo);
    await page.reload();
    await button(page, 'Go there').click();
    await until(page, `${ON_SCREEN}.includes('3.12')`);
  });

  it('reads on without a connection, and saves the place and the notes when it returns', async () => {
    const { page, call, saved } = await read('Tides');
    await until(
      page,
      "performance.getEntriesByType('resource').some(({ name }) => name.includes('two.xhtml'))",
    );
    await page.context().setOffline(true);
    await select(page);
    await button(page, 'Note').click();
    await page.getByRole('textbox', { name: 'Note' }).fill('Low water');
    await button(page, 'Done').click();
    await use(page, 'Bookmark');
    await page.getByText('Not saved yet').waitFor();
    while (!(await onScreen(page)).includes('Slack')) await turn(page);
    await use(page, 'Contents');
    await button(page, 'Chapter 3').click();
    await page.locator('.toaster p').waitFor();
    expect(await onScreen(page)).toContain('Slack');

    await page.context().setOffline(false);
    await saved(({ place }) => place?.section === 1);
    await expect
      .poll(async () => (await call('GET', 'marks')).items.map(({ kind, note }: any) => [kind, note]).sort())
      .toEqual([
        ['bookmark', undefined],
        ['highlight', 'Low water'],
      ]);
    await goToChapter(page, 3);
    await page.reload();
    await opened(page);
    await use(page, 'Contents');
    await button(page, 'Notes').click();
    await button(page, 'Low water').click();
    await until(
      page,
      `${ON_SCREEN}.includes('Ebb') && document.querySelector('foliate-paginator').getContents()[0].overlayer.element.children.length === 1`,
    );
  });

  it('outlasts its sign-in, and saves at the next launch', async () => {
    const { page, reader, saved } = await read('Tides');
    await page.route(/\/api\/(?!parts)/, (route) =>
      route.fulfill({ status: 401, json: { code: 'sign-in-expired' } }),
    );
    await goToChapter(page, 3);
    await page.getByText('Your sign-in has expired').waitFor();
    await turn(page);
    await page.goto('about:blank');
    await page.unrouteAll();
    await page.goto(`/#tgWebAppData=${encodeURIComponent(reader.initData())}`);
    await saved(({ place }) => place?.section === 2);
  });

  it('shows where a link out of the book leads before it opens it', async () => {
    const { page, client } = await read('Tides');
    await page.evaluate(`${SECTION}.querySelectorAll('a')[1].click()`);
    await page.getByText('https://example.org/tides').waitFor();
    expect(client.last('open_link')).toBeUndefined();
    await button(page, 'Open link').click();
    await expect.poll(() => client.last('open_link')).toEqual({ url: 'https://example.org/tides' });
  });

  it('fetches only a part of a PDF, and zooms it', async () => {
    const { page } = await read('Report');
    const fetched =
      "performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('/pdf')).reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)";
    expect(await page.evaluate(fetched)).toBeLessThan(500_000);
    await use(page, 'Zoom in');
    await until(page, "document.querySelector('canvas').width > 450");
  });

  it('says so when a PDF’s worker cannot be fetched, and opens at the next try', async () => {
    const visitor = await world.arrive();
    const { page } = visitor;
    await page.context().route('**/pdf-worker-*', (route) => route.abort(), { times: 1 });
    await visitor.openInTelegram(
      world.telegram.user().initData(),
      `/books/${await world.idOf('Report')}/read`,
    );
    await button(page, 'Try again').click();
    await opened(page);
  });

  it('opens with one script of its own', async () => {
    const { page } = await read('Tides');
    const scripts = await page.evaluate<string[]>(
      "performance.getEntriesByType('resource').flatMap(({ name }) => /assets.([a-z]+)-.*js$/.exec(name)?.[1] ?? [])",
    );
    expect(new Set(scripts)).toEqual(new Set(['index', 'rolldown', 'start', 'app', 'reader']));
  });

  it('keeps its places on the device until the server has none', async () => {
    const { page, reader, saved } = await read('Tides');
    const places = () => page.evaluate(`localStorage['anaquel.places.${reader.id}']`);
    await turn(page);
    await saved(({ place }) => place);
    await page.goto('/');
    await page.getByRole('heading', { name: 'Continue reading' }).waitFor();
    expect(await places()).toContain('progress');

    reader.say('/forget');
    await reader.tap('Erase my data');
    await saved(({ place }) => !place);
    await page.reload();
    await expect.poll(places).toBeUndefined();
  });

  it('says so in a browser that is too old', async () => {
    const visitor = await world.arrive();
    await visitor.page.addInitScript('CSS.supports = () => false');
    await visitor.openInTelegram(
      world.telegram.user().initData(),
      `/books/${await world.idOf('Tides')}/read`,
    );
    await visitor.page.getByText('needs iOS 16.5').waitFor();
  });
});
