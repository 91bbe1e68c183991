import type { OwnDelivery, Page } from '@anaquel/contracts';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { bookOf, Stage } from './stage';

const books = [
  bookOf('Dracula', 2000, { tags: ['Gothic'] }),
  ...['Emma', 'Kim', 'Hidden', 'Deleted'].map((title) => bookOf(title)),
];

describe('a book that waits', () => {
  const stage = new Stage(books, { env: { ACCESS: 'private' } });
  const grant = ({ id }: FakeUser, body: object) =>
    stage.product.call('PUT', `/api/admin/readers/${id}`, { body });
  const act = (id: string, action: string) =>
    stage.product.call<any>('POST', `/api/admin/deliveries/${id}/${action}`);
  const titles = (reader: FakeUser) => stage.received(reader).map(({ caption }) => caption.split('\n')[0]);
  const own = async (reader: FakeUser) =>
    (await stage.product.get<Page<OwnDelivery>>('/api/deliveries', reader)).items;
  const reader = () => stage.readerWith({ role: 'reader' });

  it('does not leave once its scope, quota or access has ended, on Resume or on Try again', async () => {
    const [barred, limited, removed] = [await reader(), await reader(), await reader()];
    await stage.pause(true);
    const ids = [await stage.ask(barred, 'Dracula'), await stage.ask(removed, 'Emma')];
    await stage.ask(limited, 'Emma');
    ids.push(await stage.ask(limited, 'Kim'));
    await grant(barred, { scope: { barredTags: ['Gothic'] } });
    await grant(limited, { dailyQuota: 1 });
    await grant(removed, { role: 'guest' });
    await stage.pause(false);
    await stage.idle();
    expect([barred, limited, removed].map(titles)).toEqual([[], ['Emma'], []]);
    await limited.chat.waitFor('“Kim” was not sent because it would go over your daily limit');
    expect((await barred.chat.waitFor('no longer available')).text).not.toContain('Dracula');

    for (const id of ids) expect((await act(id, 'retry')).status).toBe(200);
    await stage.idle();
    expect([barred, limited, removed].map(titles)).toEqual([[], ['Emma'], []]);
    expect((await stage.queue()).totals.failed).toBe(3);
  });

  it('is not tried again for a reader who has got it since', async () => {
    const ana = await reader();
    await stage.pause(true);
    const ids = [];
    for (let times = 0; times < 2; times++) await act((ids[times] = await stage.ask(ana, 'Emma')), 'cancel');
    await stage.pause(false);
    await act(ids[0]!, 'retry');
    await stage.idle();
    expect(await act(ids[1]!, 'retry')).toMatchObject({ status: 409, body: { code: 'already-delivered' } });
    expect([titles(ana), await own(ana)]).toMatchObject([['Emma'], [{ id: ids[0], status: 'sent' }]]);
  });

  it('holds up no other when it is hidden or deleted', async () => {
    const ana = await reader();
    await stage.pause(true);
    await stage.ask(ana, 'Hidden');
    const deleted = await stage.ask(ana, 'Deleted');
    const next = await stage.ask(ana, 'Kim');
    expect(
      (await stage.product.call('PUT', `/api/admin/hidden-books/${stage.id('Hidden')}`)).status,
    ).toBeLessThan(300);
    stage.library.remove(stage.number('Deleted'));
    await stage.product.scan();
    await stage.pause(false);
    await stage.settled(next);
    expect([titles(ana), (await stage.delivery(deleted)).status]).toEqual([['Kim'], 'queued']);
    await act(deleted, 'cancel');
  });

  it('is listed for its reader alone, with the true cause of its wait or its failure', async () => {
    const [ana, bea] = [await reader(), await reader()];
    await stage.pause(true);
    const id = await stage.ask(ana, 'Dracula');
    const entry = { id, bookId: stage.id('Dracula'), title: 'Dracula', format: 'epub', destination: 'chat' };
    expect([await own(ana), await own(bea)]).toMatchObject([
      [{ ...entry, delay: expect.stringMatching(/paused/) }],
      [],
    ]);

    await stage.telegram.goDown();
    await stage.pause(false);
    await expect.poll(async () => (await own(ana))[0]!.delay).toMatch(/cannot go out/);
    expect((await own(ana))[0]).not.toHaveProperty('position');
    const mend = stage.telegram.inject({
      method: 'sendDocument',
      chatId: ana.id,
      status: 502,
      times: Infinity,
    });
    await stage.telegram.comeUp();
    await expect.poll(async () => (await own(ana))[0]!.delay).toMatch(/tried again/);
    mend();
    ana.block();
    await expect
      .poll(() => own(ana))
      .toMatchObject([{ status: 'failed', reason: expect.stringMatching(/unblock/) }]);
    await grant(ana, { scope: { barredTags: ['Gothic'] } });
    expect(await own(ana)).toEqual([]);
  });
});
