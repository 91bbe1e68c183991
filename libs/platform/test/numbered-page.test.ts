import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type PageWindow, readPage } from '../src';

function listOf(length: number) {
  const all = Array.from({ length }, (_, index) => index);
  return ({ limit, offset }: PageWindow) => ({
    items: all.slice(offset, offset + limit),
    nextCursor: offset + limit < length ? 'more' : null,
  });
}

test('turning forward reaches each item once, and each page leads back to the one before', async () => {
  const property = fc.asyncProperty(fc.nat(60), fc.integer({ min: 1, max: 15 }), async (length, size) => {
    const seen = [];
    for (let asked: number | null = 1, before: number | null = null; asked !== null;) {
      const page: Awaited<ReturnType<typeof readPage>> = await readPage(asked, size, listOf(length));
      expect(page.previous).toBe(before);
      seen.push(...page.items);
      [before, asked] = [page.number, page.next];
    }
    expect(seen).toEqual(Array.from({ length }, (_, index) => index));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([undefined, '', 'x', '-3', '0', '7', '1e99'])(
  'page %j of a short list is its first',
  async (asked) => {
    expect(await readPage(asked, 5, listOf(7))).toMatchObject({ number: 1, items: [0, 1, 2, 3, 4], next: 2 });
  },
);

test('no page skips more than a thousand items', async () => {
  expect(await readPage('1e99', 8, listOf(5000))).toMatchObject({ offset: 1000, next: null });
});
