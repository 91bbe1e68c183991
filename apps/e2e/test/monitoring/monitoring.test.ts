import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { useHousehold } from '../devices/household';

const home = useHousehold(Array.from({ length: 60 }, (_, index) => ({ title: `Almanac ${100 + index}` })));

const told = (words: string) => home.owner.chat.messages.filter(({ text }) => text.includes(words));

describe('what the owner sees', () => {
  it('counts searches and deliveries in the API, the metrics and /stats', async () => {
    const { product, owner } = home;
    const bookId = await home.bookId('almanac 107');
    await product.get('/api/books?q=zzzzqqqq');
    for (const reader of [await home.reader(), await home.reader()]) {
      await product.call('POST', '/api/deliveries', { as: reader, body: { bookId } });
      await reader.chat.waitForDocument();
    }
    const activity = () => product.get<any>('/api/admin/activity');
    await expect
      .poll(activity)
      .toMatchObject({ bot: { state: 'connected' }, queue: { totals: { sent: 2, cacheHits: 1 } } });
    expect((await activity()).searches.at(-1).p99).toBeGreaterThan(0);

    const metrics = (await (await product.fetch('/metrics')).text()).split('\n');
    expect(metrics).toEqual(
      expect.arrayContaining([
        'anaquel_books 60',
        'anaquel_searches_total{result="found"} 1',
        'anaquel_searches_total{result="missed"} 1',
        'anaquel_deliveries_total{outcome="sent"} 2',
        'anaquel_file_id_hits_total 1',
      ]),
    );
    expect((await owner.ask('/stats')).text).toMatch(/60 books[^]*24 hours: 2\nBooks sent: 2/);
  });

  it('reports a scan that /scan asked for', async () => {
    await home.owner.ask('/scan');
    expect((await home.owner.chat.waitFor('The scan has ended')).text).toContain('Nothing has changed');
  });

  it('tells of an offline library once, across restarts, and of its return', async () => {
    const { product, owner, library } = home;
    await product.stop();
    renameSync(library.root, `${library.root}-away`);
    await product.start();
    await owner.chat.waitFor('Its folder is missing');
    await product.restart();
    await product.scan();
    renameSync(`${library.root}-away`, library.root);
    await product.scan();
    await owner.chat.waitFor('is online again');
    expect([told('is offline').length, told('is online again').length]).toEqual([1, 1]);
  });

  it('lets the owner confirm a mass deletion from the alert, and asks again if it has grown', async () => {
    const { product, owner, library } = home;
    library.remove(...Array.from({ length: 54 }, (_, index) => index + 1));
    await product.scan();
    const alert = await owner.chat.waitFor('Most of its books are gone');
    library.remove(55);
    await product.scan();
    await owner.tap('I deleted 54 books on purpose', alert);
    expect((await product.waitForScan()).books).toBe(60);
    await owner.tap('I deleted 55 books on purpose', alert);
    await owner.chat.waitFor('Removed: 55');
    expect(await product.waitForScan()).toMatchObject({ books: 5, libraries: [{ state: 'online' }] });
  });

  it('tells once that deliveries are failing, and when they go out again', async () => {
    const { product, owner, telegram } = home;
    const reader = await home.reader();
    const mend = telegram.inject({
      method: 'sendDocument',
      status: 401,
      description: 'Unauthorized',
      times: Infinity,
    });
    await product.call('POST', '/api/deliveries', {
      as: reader,
      body: { bookId: await home.bookId('almanac 158') },
    });
    await owner.chat.waitFor('Books cannot go out');
    await product.stop();
    mend();
    await product.start();
    await owner.chat.waitFor('Books are going out again');
    expect(told('Books cannot go out')).toHaveLength(1);
  });
});
