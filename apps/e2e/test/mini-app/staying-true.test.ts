import { describe, expect, it } from 'vitest';
import { DESKTOP } from '../../src/browser';
import { noChromium, titles, useLibrary } from './library';

describe.skipIf(noChromium)('a page that stays open', () => {
  const world = useLibrary();
  const linkFor = async (first_name: string) => {
    const reader = world.telegram.user({ first_name });
    return { reader, link: `/${/#login=[\w-]+/.exec(JSON.stringify(await reader.ask('/web')))?.[0]}` };
  };

  it('shows a book that arrives, and drops one that is hidden', async () => {
    const { page } = await world.openInTelegram('/search?q=xylography');
    await page.getByRole('button', { name: 'Ask for this book' }).waitFor();
    world.library.add({ title: 'Xylography' });
    await world.product.scan();
    await expect.poll(() => titles(page)).toEqual(['Xylography']);

    await world.product.call('PUT', `/api/admin/hidden-books/${await world.idOf('xylography')}`);
    await expect.poll(() => titles(page)).toEqual([]);
  });

  it('says that a scan is running when a search finds nothing', async () => {
    const visitor = await world.arrive();
    await visitor.page.route('**/api/scan-progress', (route) =>
      route.fulfill({ json: { scanning: true, fraction: 0.4 } }),
    );
    await visitor.openInTelegram(world.telegram.user().initData(), '/search?q=zymurgy');
    await visitor.page.getByRole('progressbar', { name: 'Filling the shelves' }).waitFor();
  });

  it('catches up with what was done elsewhere, and is told of no change when there is none', async () => {
    const { page, reader } = await world.openInTelegram('/shelf');
    const tab = (name: string) => page.getByRole('link', { name, exact: true }).click();
    await page.getByText('No favorites yet').waitFor();
    await tab('Following');
    await page.getByText('You follow nothing yet').waitFor();

    await world.product.call('PUT', `/api/favorites/${await world.idOf('soledad')}`, { as: reader });
    await world.product.call('POST', '/api/follows', {
      as: reader,
      body: { kind: 'author', target: 'Mercator' },
    });
    await page.getByRole('link', { name: 'Mercator' }).waitFor();
    await tab('Favorites');
    await page.getByRole('link', { name: /Cien años/ }).waitFor();

    const revision = () => world.product.get('/api/revision', reader);
    await expect
      .poll(async () => JSON.stringify(await revision()) === JSON.stringify(await revision()))
      .toBe(true);
  });

  it('stops asking when nobody is there, and catches up when somebody is', async () => {
    const visitor = await world.arrive(DESKTOP);
    const { page } = visitor;
    await page.clock.install();
    await visitor.signInAsOwner();
    await page.goto('/admin');
    await page.locator('.cards.live').waitFor();
    const asked = new Set<string>();
    page.on('request', (request) => asked.add(new URL(request.url()).pathname));
    async function askedIn(time: string) {
      asked.clear();
      await page.clock.fastForward(time);
      await page.evaluate("fetch('/healthz').then(() => null)");
      return [...asked].filter((path) => path.startsWith('/api/'));
    }

    expect(await askedIn('31:00')).toContain('/api/revision');
    await expect.poll(() => askedIn('02:00')).toEqual([]);
    expect(await askedIn('59:00')).toEqual([]);
    await page.mouse.move(600, 400);
    await expect
      .poll(() => [...asked])
      .toEqual(expect.arrayContaining(['/api/revision', '/api/admin/activity']));
  });

  it('becomes the other person’s when they sign in in a second tab', async () => {
    const [ana, bea] = [await linkFor('Ana'), await linkFor('Bea')];
    const { page } = await world.arrive(DESKTOP);
    await page.goto(ana.link);
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByText('Ana', { exact: true }).waitFor();
    await (await page.context().newPage()).goto(bea.link);
    await page.getByText('Bea', { exact: true }).waitFor();
  });

  it('says that a link is spent before it opens whoever is signed in', async () => {
    const [ana, bea] = [await linkFor('Ana'), await linkFor('Bea')];
    await world.product.call('POST', '/api/sessions', { as: null, body: { code: bea.link.split('=')[1] } });
    const { page } = await world.arrive(DESKTOP);
    await page.goto(ana.link);
    await page.getByRole('searchbox').waitFor();
    await page.goto(bea.link);
    await page.getByText('This link was already used').waitFor();
    await page.getByRole('button', { name: 'Continue as Ana' }).click();
    await page.getByRole('searchbox').waitFor();
  });
});
