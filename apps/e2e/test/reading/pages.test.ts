import { describe, expect, it } from 'vitest';
import { seriousViolations } from '../../src/browser';
import { noChromium, useLibrary } from '../mini-app/library';
import { BOOKS } from './books';

const world = useLibrary({ ACCESS: 'public' }, BOOKS);

describe.skipIf(noChromium)('shelves in the Mini App', () => {
  it('finishes, dates and rates a book by hand, and goes on with its series', async () => {
    const [ebb, flood] = [await world.idOf('Ebb'), await world.idOf('Flood')];
    const { page, reader, visitor } = await world.openInTelegram(`/books/${ebb}`);
    const mark = {
      kind: 'highlight',
      place: { format: 'epub', section: 1 },
      progress: 0.3,
      text: 'It comes in twice a day.',
      note: 'Not on Mars',
      chapter: 'Chapter 2',
    };
    await world.product.call('PUT', `/api/books/${ebb}/marks/a`, { as: reader, body: mark });
    await page.getByRole('button', { name: 'Finished' }).click();
    await page.getByRole('button', { name: 'Rated 4 out of 5' }).click();
    await page.getByRole('heading', { name: 'Next in your series' }).waitFor();
    await page.getByLabel('Started on').fill('2021-03-04');
    await page.getByLabel('Started on').blur();
    await expect
      .poll(() => world.product.get(`/api/books/${ebb}/reading`, reader))
      .toMatchObject({ status: 'read', stars: 4, startedAt: expect.stringMatching(/^2021-03-0/) });
    await visitor.settle();
    expect(await seriousViolations(page)).toEqual([]);

    await page.getByRole('button', { name: /Bookmarks and highlights/ }).click();
    await page.getByRole('button', { name: 'Send my notes to the chat' }).click();
    expect(String((await reader.chat.waitForDocument()).bytes)).toContain('Not on Mars');

    await world.product.call('PUT', `/api/books/${flood}/reading`, { as: reader, body: { progress: 0.42 } });
    await page.goto('/');
    const resume = page
      .getByRole('region', { name: 'Continue reading' })
      .getByRole('link', { name: /Flood.*42%/ });
    expect(await resume.getAttribute('href')).toBe(`/books/${flood}/read`);
    await page.getByRole('link', { name: 'Continue reading' }).click();
    await page.getByText('42% read').waitFor();
    await page.getByRole('link', { name: 'Finished' }).click();
    await page.getByRole('link', { name: /Ebb.*★★★★/ }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    expect(visitor.faults).toEqual([]);
  });
});
