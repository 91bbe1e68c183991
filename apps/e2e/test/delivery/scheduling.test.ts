import type { BookDetail, SeriesDelivery } from '@anaquel/contracts';
import { expect, it } from 'vitest';
import { bookOf, eachDriver, Stage } from './stage';

const pile = Array.from({ length: 30 }, (_, index) => `Pile ${index}`);
const books = [
  ...['Cached', 'Slow', 'Slower', 'Single', 'Tapped', ...pile].map((title) => bookOf(title)),
  ...[3, 1, 10, 2.5].map((index) => bookOf(`Part ${index}`, 1000, { series: 'Saga', seriesIndex: index })),
];

eachDriver('scheduling', (driver) => {
  const stage = new Stage(books, {
    driver,
    env: { UPLOAD_CONCURRENCY: '1' },
    telegram: { floodLimits: true },
  });
  const titles = (chat: { id: number }) => stage.received(chat).map(({ caption }) => caption.split('\n')[0]);

  it('sends one copy for a double tap, whether or not the first has arrived', async () => {
    const [ana, bea] = [stage.telegram.user(), stage.telegram.user()];
    for (const reader of [ana, bea]) {
      const [first, second] = await Promise.all([stage.ask(reader, 'Tapped'), stage.ask(reader, 'Tapped')]);
      expect(second).toBe(first);
      await stage.settled(first);
      expect(titles(reader)).toEqual(['Tapped']);
    }
    await stage.settled(await stage.ask(bea, 'Tapped'));
    expect(titles(bea)).toEqual(['Tapped', 'Tapped']);
  });

  it('shows slow uploads and places in the queue, and lets cached books pass them', async () => {
    await stage.fetchOnce('Cached');
    const [ana, bea] = [stage.telegram.user(), stage.telegram.user()];
    const release = stage.hold(ana);
    const slow = await stage.ask(ana, 'Slow');
    const slower = await stage.ask(bea, 'Slower');
    await stage.fetchOnce('Cached');
    await stage.settled(await stage.ask(ana, 'Cached'));

    await ana.chat.waitFor('Uploading “Slow” (2 kB)…');
    await bea.chat.waitFor('“Slower” is number 1 in the queue.');
    await expect
      .poll(() => stage.telegram.callsTo('sendChatAction').map(({ chatId }) => chatId))
      .toContain(ana.id);
    expect(await stage.delivery(slow)).toEqual({ id: slow, status: 'sending' });
    expect(await stage.delivery(slower)).toEqual({ id: slower, status: 'queued', position: 1 });
    expect(await stage.queue()).toMatchObject({ waiting: 1, uploads: [{ id: slow, title: 'Slow' }] });

    release();
    await stage.idle();
    const notes = () => [...ana.chat.messages, ...bea.chat.messages].filter(({ document }) => !document);
    await expect.poll(notes).toEqual([]);
  });

  it('sends a series in reading order, cached or not, after a preview', async () => {
    await stage.fetchOnce('Part 3');
    const ana = stage.telegram.user();
    const { series } = await stage.product.get<BookDetail>(`/api/books/${stage.id('Part 1')}`);
    const path = `/api/series/${series!.id}/delivery`;
    expect(await stage.product.get(path, ana)).toEqual({ name: 'Saga', books: 4, bytes: 4000 });
    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, delayMs: 1200 });
    const [first, second] = await Promise.all(
      [{}, undefined].map((body) => stage.product.call<SeriesDelivery>('POST', path, { as: ana, body })),
    );
    expect([first!.status, second!.body.ids]).toEqual([202, first!.body.ids]);
    await stage.idle();
    expect(titles(ana)).toEqual(['Part 1', 'Part 2.5', 'Part 3', 'Part 10']);
  });

  it("does not make one reader's book wait for another's pile, and paces the pile", async () => {
    const [greedy, modest] = [stage.telegram.user(), stage.telegram.user()];
    const release = stage.hold(greedy);
    for (const title of pile) await stage.ask(greedy, title);
    const single = await stage.ask(modest, 'Single');
    release();
    await stage.settled(single);
    const [arrival] = stage.received(modest);
    expect(stage.received(greedy).filter(({ at }) => at < arrival!.at)).toHaveLength(1);

    await greedy.chat.waitForDocument(7);
    expect(titles(greedy).slice(0, 7)).toEqual(pile.slice(0, 7));
    expect(stage.sends(greedy).filter(({ status }) => status === 429)).toEqual([]);
    expect(stage.telegram.refusals).toEqual([]);
  });
});
