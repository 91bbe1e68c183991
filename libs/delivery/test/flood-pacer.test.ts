import { parseSettings } from '@anaquel/platform';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { FloodPacer } from '../src';

const newPacer = () => new FloodPacer(parseSettings({}));
const mostWithin = (times: number[], span: number) =>
  Math.max(0, ...times.map((start) => times.filter((time) => time >= start && time < start + span).length));

describe('the flood pacer', () => {
  let now = 0;
  beforeEach(() => {
    now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
  });
  afterEach(() => vi.restoreAllMocks());

  it('keeps books within every limit, however they are asked for', () => {
    const wish = fc.record({
      chatId: fc.integer({ min: -2, max: 40 }),
      pause: fc.constantFrom(0, 0, 0, 7, 900),
    });
    const property = fc.property(fc.array(wish, { minLength: 150, maxLength: 300 }), (wishes) => {
      const pacer = newPacer();
      const sent = wishes.map(({ chatId, pause }) => {
        now += pause;
        now += pacer.bookWait(chatId);
        pacer.takeBookTurn(chatId);
        return { chatId, at: now };
      });
      const timesOf = (id?: number) =>
        sent.filter(({ chatId }) => (id ?? chatId) === chatId).map(({ at }) => at);
      expect(mostWithin(timesOf(), 1000)).toBeLessThanOrEqual(30);
      expect(mostWithin(timesOf(1), 10_000)).toBeLessThanOrEqual(14);
      expect(mostWithin(timesOf(-1), 60_000)).toBeLessThanOrEqual(20);
    });
    fc.assert(property, { seed: 5, numRuns: 20 });
  });

  it.each([
    ['a private chat a book a second', 1, 63],
    ['a group fifteen books a minute', -1, 15],
  ])('gives %s', (_, chatId, expected) => {
    const pacer = newPacer();
    const end = now + 60_000;
    let books = 0;
    for (; (now += pacer.bookWait(chatId)) < end; books++) pacer.takeBookTurn(chatId);
    expect(books).toBe(expected);
  });

  it('lets replies through at once when books have used up their share, and makes books wait for them', async () => {
    const pacer = newPacer();
    while (pacer.bookWait(1) === 0) pacer.takeBookTurn(1);
    const replies = Promise.all([pacer.reply(1), pacer.reply(1)]).then(() => 'sent');
    expect(await Promise.race([replies, new Promise((resolve) => setImmediate(resolve, 'held'))])).toBe(
      'sent',
    );
    expect(pacer.bookWait(1)).toBe(3000);
  });

  it("holds every book for a private chat's retry_after, and only the group's for a group's", () => {
    const pacer = newPacer();
    pacer.hold(-1, 40);
    expect([pacer.bookWait(-1), pacer.bookWait(2)]).toEqual([40_000, 0]);
    pacer.hold(1, 5);
    expect([pacer.bookWait(1), pacer.bookWait(2)]).toEqual([5000, 5000]);
  });
});
