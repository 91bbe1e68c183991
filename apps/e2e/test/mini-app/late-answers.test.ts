import { describe, expect, it } from 'vitest';
import { noChromium, useLibrary } from './library';

describe.skipIf(noChromium)('an answer that a change has outdated', () => {
  const world = useLibrary();

  it('is asked for again, even if it was the first', async () => {
    const visitor = await world.arrive();
    const { page } = visitor;
    let noteHomeAsked!: () => void;
    const homeAsked = new Promise<void>((resolve) => (noteHomeAsked = resolve));

    // The favorite is saved only after home has been asked for, and that first answer never comes.
    await page.route('**/api/home', () => noteHomeAsked(), { times: 1 });
    await page.route('**/api/favorites/*', async (route) => {
      if (route.request().method() === 'PUT') await homeAsked;
      await route.continue();
    });
    const client = await visitor.openInTelegram(
      world.telegram.user().initData(),
      `/books/${await world.idOf('dune')}`,
    );
    await page.getByRole('button', { name: 'Favorite' }).click();
    await expect.poll(() => client.last('setup_back_button')).toEqual({ is_visible: true });
    await client.send('back_button_pressed');

    await page
      .getByRole('region', { name: /favorites/i })
      .getByText('Dune', { exact: true })
      .waitFor();
  });
});
