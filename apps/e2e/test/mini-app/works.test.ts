import { describe, expect, it } from 'vitest';
import { seriousViolations } from '../../src/browser';
import { noChromium, rows, titles, useLibrary } from './library';

const hamlet = {
  title: 'Hamlet',
  authors: ['William Shakespeare'],
  language: 'eng',
  tags: ['Drama.Tragedy', 'Revenge'],
  description: 'A prince avenges his murdered father, the king.',
};
const books = [
  { ...hamlet, year: 1992, publisher: 'Folger', rating: 9, formats: { epub: 'Folger', pdf: 'Folger' } },
  { ...hamlet, year: 2003, publisher: 'Arden' },
  { ...hamlet, title: 'Otelo', language: 'spa', year: 1603 },
  {
    ...hamlet,
    title: 'Twelfth Night',
    series: 'Plays',
    seriesIndex: 2,
    tags: ['Drama.Comedy'],
    description: 'Twins are shipwrecked.',
  },
  { ...hamlet, title: 'Henry IV', series: 'Plays', seriesIndex: 1, tags: ['History'], description: '' },
  { ...hamlet, title: 'The Spanish Tragedy', authors: ['Thomas Kyd'] },
  ...Array.from({ length: 80 }, (_, index) => ({
    title: `Episode ${951 + index}`,
    authors: ['Many Hands'],
    series: 'Serial',
    seriesIndex: 951 + index,
  })),
];

describe.skipIf(noChromium)('works, and what to read next, in the Mini App', () => {
  const world = useLibrary({ ACCESS: 'public' }, books);

  it('shows one row for a work, and its other editions on its page', async () => {
    const { page, visitor } = await world.openInTelegram('/search?q=hamlet');
    await expect.poll(() => titles(page)).toEqual(['Hamlet']);
    await rows(page).getByText('2 editions').click();
    await page.getByRole('img', { name: 'Rated 4.5 out of 5' }).waitFor();
    await page.getByRole('region', { name: 'More like this' }).getByText('The Spanish Tragedy').waitFor();
    await visitor.settle();
    expect(await seriousViolations(page)).toEqual([]);
    await page
      .getByRole('region', { name: 'Other editions' })
      .getByRole('link', { name: /English · 2003 Arden EPUB/ })
      .click();
    await page.getByRole('region', { name: 'Other editions' }).getByText('Folger').waitFor();
  });

  it('leads from a name to the author’s best known works, series and filters', async () => {
    const { page } = await world.openInTelegram('/search?q=shakespeare');
    await page.getByRole('link', { name: 'William Shakespeare 5 books' }).click();
    await page.getByRole('navigation', { name: 'Series' }).getByText('Plays').waitFor();
    await expect.poll(async () => (await titles(page))[0]).toBe('Hamlet');
    await page.getByLabel('Language').selectOption('es');
    await expect.poll(() => titles(page)).toEqual(['Otelo']);
    await rows(page).getByText('1603').waitFor();
  });

  it('says that a book is not here, and offers to tell when it is', async () => {
    const { page, reader } = await world.openInTelegram('/search?q=The+Night+of+the+Iguana');
    await page.getByText('The library does not seem to have “The Night of the Iguana”').waitFor();
    await page.getByRole('button', { name: 'Ask for this book' }).click();
    await page.getByRole('button', { name: 'You asked for it' }).waitFor();
    expect(await world.product.get('/api/follows', reader)).toMatchObject({ items: [{ kind: 'search' }] });
  });

  it('walks down the tag tree', async () => {
    const { page } = await world.openInTelegram('/tags');
    await page.getByRole('link', { name: /^Drama \d books/ }).click();
    await expect.poll(() => titles(page)).toContain('Twelfth Night');
    await page.getByRole('navigation', { name: 'Tags' }).getByText('Comedy').click();
    await expect.poll(() => titles(page)).toEqual(['Twelfth Night']);
  });

  it('keeps to the reading languages, and lifts them for one list', async () => {
    const { page, reader } = await world.openInTelegram('/settings');
    await page.getByRole('button', { name: 'Reading languages' }).click();
    await page.getByRole('checkbox', { name: 'Spanish' }).click();
    await expect.poll(() => world.product.get('/api/me', reader)).toMatchObject({ readingLanguages: ['es'] });
    await page.goto('/search?tag=Revenge');
    await expect.poll(() => titles(page)).toEqual(['Otelo']);
    await page.getByLabel('Language').selectOption({ label: 'Any' });
    await expect.poll(() => titles(page)).toContain('Hamlet');
  });

  it('opens a long series’ shelf at the book', async () => {
    const { page } = await world.openInTelegram(`/books/${await world.idOf('episode+1025')}`);
    const shelf = page.getByRole('region', { name: 'Serial' });
    await shelf.locator('[aria-current]').getByText('Book 1025').waitFor();
    await shelf.getByText('Book 1026').waitFor();
  });
});
