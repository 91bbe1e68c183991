import { rmSync, truncateSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bookOf, eachDriver, Stage } from './stage';

const books = ['Emma', 'Dune', 'Kim', 'Lost', 'Empty'].map((title) => bookOf(title));

eachDriver("Telegram's faults", (driver) => {
  const stage = new Stage(books, { driver });

  it('obeys retry_after for every book, without using up attempts', async () => {
    const [ana, bea] = [stage.telegram.user(), stage.telegram.user()];
    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, retryAfter: 2 });
    await stage.ask(ana, 'Emma');
    await expect.poll(() => stage.sends(ana)[0]?.status).toBe(429);
    await expect.poll(async () => (await stage.entryOf(ana))?.status).not.toBe('sending');
    await stage.ask(bea, 'Dune');
    await stage.idle();
    const [refused, again] = stage.sends(ana);
    expect(Math.min(again!.at, stage.sends(bea)[0]!.at) - refused!.at).toBeGreaterThanOrEqual(2000);
    expect(await stage.entryOf(ana)).toMatchObject({ status: 'sent', attempts: 0 });
  });

  it('tries again after a server error and a dropped connection', async () => {
    const ana = stage.telegram.user();
    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, status: 502, html: true });
    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, drop: 'before' });
    await stage.settled(await stage.ask(ana, 'Kim'));
    expect(stage.received(ana)).toHaveLength(1);
    expect(await stage.entryOf(ana)).toMatchObject({ attempts: 2 });
  });

  it('waits out an outage, without using up attempts or showing the token', async () => {
    const ana = stage.telegram.user();
    await stage.telegram.goDown();
    const id = await stage.ask(ana, 'Emma');
    await expect.poll(async () => (await stage.queue()).trouble?.reason).toBe('telegram-unreachable');
    const shown = JSON.stringify(await stage.queue());
    // Coming back between a failed send and the product's check on Telegram would cost that send an attempt.
    const answerChecks = stage.telegram.inject({ method: 'getMe', drop: 'before', times: Infinity });
    await stage.telegram.comeUp();
    await stage.settled(id);
    answerChecks();
    expect([(await stage.entryOf(ana))?.attempts, (await stage.queue()).trouble]).toEqual([0, null]);
    expect(shown + stage.product.logs).not.toContain(stage.telegram.token.split(':')[1]);
  });

  it('stops at once for a reader who blocked the bot, and lets an admin try again', async () => {
    const ana = stage.telegram.user();
    await stage.pause(true);
    const ids = [await stage.ask(ana, 'Emma'), await stage.ask(ana, 'Dune')];
    ana.block();
    await stage.pause(false);
    for (const id of ids) await stage.settled(id, 'failed');
    expect(stage.sends(ana)).toHaveLength(1);
    expect((await stage.delivery(ids[1]!)).reason).toMatch(/unblock/);

    ana.unblock();
    await stage.product.call('POST', `/api/admin/deliveries/${ids[1]}/retry`);
    await stage.settled(ids[1]!);
    expect(stage.received(ana)).toHaveLength(1);
  });

  it('tells the reader of a missing or empty file, even if telling fails at first', async () => {
    rmSync(stage.library.fileOf(stage.number('Lost'), 'epub'));
    truncateSync(stage.library.fileOf(stage.number('Empty'), 'epub'));
    await Promise.all(
      ['Lost', 'Empty'].map(async (title) => {
        const reader = stage.telegram.user();
        const when = ({ params }: any) => /missing/.test(params.text);
        stage.telegram.inject({ method: 'sendMessage', chatId: reader.id, when, status: 500 });
        await stage.ask(reader, title);
        await reader.chat.waitFor(
          `“${title}” could not be sent because its file is missing or cannot be read.`,
        );
      }),
    );
  });
});
