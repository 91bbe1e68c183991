import { join } from 'node:path';
import type { LedgerEntry, Page } from '@anaquel/contracts';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { bookOf, Stage } from './stage';

describe('the ledger', () => {
  const stage = new Stage(['Emma', 'Dune', 'Kim'].map((title) => bookOf(title)));
  const list = (query = '') => stage.product.get<Page<LedgerEntry>>(`/api/admin/deliveries?${query}`);
  const ids = async (query?: string) => (await list(query)).items.map(({ id }) => id);
  const act = (id: string, action: string) =>
    stage.product.call('POST', `/api/admin/deliveries/${id}/${action}`);

  it('lets an admin pause, list, cancel and retry', async () => {
    const ana = stage.telegram.user();
    await stage.pause(true);
    const [emma, dune] = [await stage.ask(ana, 'Emma'), await stage.ask(ana, 'Dune')];
    await ana.chat.waitFor(/Sending is paused/);
    expect(await act(dune, 'cancel')).toMatchObject({ status: 200, body: { reason: 'cancelled' } });
    expect([await ids('status=queued'), await ids('status=failed'), await ids('status=sending')]).toEqual([
      [emma],
      [dune],
      [],
    ]);
    const first = await list('limit=1');
    expect(await list(`limit=1&cursor=${first.nextCursor}`)).toMatchObject({
      items: [{ id: emma }],
      nextCursor: null,
    });

    await stage.pause(false);
    await ana.chat.waitFor('An admin cancelled the delivery of “Dune”.');
    const refusals = [await act(emma, 'cancel'), await act(emma, 'retry'), await act('nonsense', 'retry')];
    expect(refusals.map(({ status }) => status)).toEqual([409, 409, 404]);
    await act(dune, 'retry');
    await stage.settled(dune);
    expect((await stage.queue()).days.at(-1)).toMatchObject({ sent: 2, failed: 0, bytesUploaded: 4000 });
    expect((await stage.product.call('GET', '/api/admin/queue', { as: ana })).status).toBe(403);
  });

  it('prunes finished rows after 90 days, and keeps the totals and what still waits', async () => {
    const { totals } = await stage.queue();
    await stage.pause(true);
    const waiting = await stage.ask(stage.telegram.user(), 'Kim');
    const [, recent] = await ids();
    await stage.product.stop();
    const state = new Database(join(stage.product.dataDir, 'state.db'));
    state
      .prepare('UPDATE deliveries SET requestedAt = requestedAt - iif(id = ?, 89, 91) * 86400000')
      .run(Number(recent));
    state.close();
    await stage.product.start();
    await expect.poll(ids).toEqual([waiting, recent]);
    expect((await stage.queue()).totals).toEqual(totals);
    await stage.pause(false);
  });

  it('sends nothing more to a reader who is blocked while they wait', async () => {
    const ana = stage.telegram.user();
    await stage.pause(true);
    await stage.ask(ana, 'Emma');
    await stage.product.call('PUT', `/api/admin/readers/${ana.id}`, { body: { role: 'blocked' } });
    await stage.pause(false);
    await ana.chat.waitFor('no longer available to you');
    expect(ana.chat.documents).toEqual([]);
  });

  it('gives a delivery up at its tenth try, and tells the reader', async () => {
    const ana = stage.telegram.user();
    await stage.pause(true);
    const id = await stage.ask(ana, 'Emma');
    await stage.product.stop();
    // All ten would take four minutes.
    const state = new Database(join(stage.product.dataDir, 'state.db'));
    state.prepare('UPDATE deliveries SET attempts = 8 WHERE id = ?').run(Number(id));
    state.close();
    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, status: 502, times: Infinity });
    await stage.product.start();
    await stage.pause(false);
    await stage.settled(id, 'failed');
    await ana.chat.waitFor((await stage.delivery(id)).reason!);
    expect((await list(`readerId=${ana.id}`)).items).toMatchObject([{ reason: 'gave-up', attempts: 10 }]);
    expect(stage.sends(ana)).toHaveLength(2);
  });
});
