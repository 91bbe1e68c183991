import { coverImage, epub } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import { DESKTOP, seriousViolations } from '../../src/browser';
import { noChromium, useLibrary } from '../mini-app/library';

const world = useLibrary({ ACCESS: 'public' }, [{ title: 'Emma' }]);

describe.skipIf(noChromium)('the inbox in the Mini App', () => {
  it('takes dropped files, shows their progress, and says what became of each', async () => {
    const visitor = await world.arrive(DESKTOP);
    const { page } = visitor;
    await visitor.signInAsOwner();
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('link', { name: 'Add books' }).click();
    await page.getByRole('button', { name: 'Choose files' }).waitFor();
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    await page.route(/name=lost/, (route) => held.then(() => route.abort()), { times: 1 });
    const files = {
      'p.epub': [...epub({ title: 'Persuasion', cover: coverImage({}) })],
      'film.mp4': [1],
      'lost.txt': [...Buffer.from('Some words')],
    };
    await page.evaluate(`{
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of Object.entries(${JSON.stringify(files)}))
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector('main').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    }`);
    await page.getByText('1 of 3').waitFor();
    await page.getByText('Not a book in a known format').waitFor();
    await page.getByRole('progressbar', { name: 'lost.txt' }).waitFor();
    await page.getByRole('region', { name: 'Recently added' }).getByText('Persuasion').first().waitFor();
    release();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByText('2 of 3').waitFor();
    expect(await seriousViolations(page)).toEqual([]);
  });

  it('edits and removes a book of the inbox, and sends any other to Calibre', async () => {
    const reader = world.telegram.user();
    const grant = { role: 'reader', mayAddBooks: true };
    await world.product.call('PUT', `/api/admin/readers/${reader.id}`, { body: grant });
    const visitor = await world.arrive();
    const { page } = visitor;
    await visitor.openInTelegram(reader.initData(), `/books/${await world.idOf('Emma')}`);
    await page.getByRole('button', { name: 'Edit this book' }).click();
    await page.getByText('Edit it in Calibre').waitFor();
    await page.getByRole('button', { name: 'Close' }).click();
    await page.goto('/add');
    const file = { name: 'draft.epub', mimeType: 'application/epub+zip', buffer: epub({ title: 'draft7' }) };
    await page.locator('[type=file]').setInputFiles(file);
    await page.getByText('1 of 1').waitFor();
    await page.getByRole('link', { name: 'draft7', exact: true }).first().click();

    await page.getByRole('button', { name: 'Edit this book' }).click();
    await page.getByLabel('Title').fill('Nets');
    await page.getByLabel('Authors, one').fill('Marta Olmo\n\nLi Wei\n');
    await page.getByLabel('Series', { exact: true }).fill('Harbour');
    await page.getByLabel('Number in the series').fill('2');
    await page.getByRole('dialog').getByRole('combobox').selectOption('es');
    await page
      .getByLabel('New cover')
      .setInputFiles({ name: 'c.jpg', mimeType: 'image/jpeg', buffer: coverImage({}) });
    expect(await page.getByLabel('Tags, one').isDisabled()).toBe(true);
    await visitor.settle();
    expect(await seriousViolations(page)).toEqual([]);
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.getByRole('heading', { name: 'Nets' }).waitFor();
    const path = `/api/books/${await world.idOf('Nets')}`;
    expect(await world.product.get(path)).toMatchObject({
      authors: [{ name: 'Marta Olmo' }, { name: 'Li Wei' }],
      series: { name: 'Harbour', index: 2 },
      language: 'es',
      coverUrl: expect.any(String),
    });

    await page.getByRole('button', { name: 'Edit this book' }).click();
    await page.getByRole('button', { name: 'Remove this book' }).click();
    await page.getByText('will be deleted').waitFor();
    await page.getByRole('button', { name: 'Remove this book' }).click();
    await page.getByRole('heading', { name: 'Add books' }).waitFor();
    expect(await page.getByRole('link', { name: 'draft7' }).count()).toBe(0);
    expect((await world.product.call('GET', path)).status).toBe(404);
  });
});
