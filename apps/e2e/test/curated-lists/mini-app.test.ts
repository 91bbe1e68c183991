import { describe, expect, it } from 'vitest';
import { DESKTOP, seriousViolations } from '../../src/browser';
import { MARKUP, noChromium, titles, useLibrary } from '../mini-app/library';

describe.skipIf(noChromium)('lists in the Mini App', () => {
  const world = useLibrary(undefined, [
    { title: 'Emma', authors: ['Jane Austen'] },
    { title: 'Ivanhoe', authors: ['Walter Scott'] },
  ]);

  it('are made, annotated, ordered, shared and deleted', async () => {
    const { page, visitor, reader } = await world.openInTelegram(`/books/${await world.idOf('emma')}`);
    const tap = (name: string) => page.getByRole('button', { name, exact: true }).last().click();
    await tap('Add to a list');
    await tap('New list');
    await page.getByLabel('Name of the list').fill('Summer reading');
    await page.getByLabel('All readers').check();
    await tap('Save');
    await expect.poll(() => page.getByRole('checkbox', { name: /Summer reading/ }).isChecked()).toBe(true);

    await visitor.page.goto(`/books/${await world.idOf('ivanhoe')}`);
    await tap('Add to a list');
    await page.getByRole('checkbox', { name: /Summer reading/ }).check();
    await expect
      .poll(async () => (await world.product.get<any>('/api/lists', reader)).items[0].books)
      .toBe(2);
    await page.goto('/shelf/lists');
    await page.getByRole('link', { name: /Summer reading/ }).click();
    await tap('Edit');
    await tap('Move Ivanhoe up');
    await expect.poll(() => titles(page)).toEqual(['Ivanhoe', 'Emma']);
    await tap('Note on Emma');
    await page.getByLabel('Your note').fill(MARKUP);
    await tap('Save');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await visitor.settle();
    expect(await seriousViolations(page)).toEqual([]);

    const friend = await world.arrive(DESKTOP);
    await friend.openInTelegram(world.telegram.user().initData(), new URL(page.url()).pathname);
    await friend.page.getByText(MARKUP).waitFor();
    expect(await friend.page.getByRole('button', { name: 'Edit' }).count()).toBe(0);

    await tap('Delete the list');
    await page.getByRole('dialog').getByRole('button', { name: 'Delete the list' }).click();
    await page.getByText('No lists yet').waitFor();
    await friend.page.getByText('That list is gone').waitFor();
  });
});
