import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { bookOf, bytesOf, eachDriver, sha256, Stage } from './stage';

const books = ['One', 'Two', 'Three'].map((title) => bookOf(title, 400_000));
const hashes = (...titles: string[]) => titles.map((title) => ({ sha256: sha256(bytesOf(title, 400_000)) }));

eachDriver('stopping', (driver) => {
  const stage = new Stage(books, { driver, env: { UPLOAD_CONCURRENCY: '1' } });

  it('finishes the running upload, keeps the rest for the next start, and exits 0', async () => {
    const ana = stage.telegram.user();
    // Answered once the stop has begun, and late enough that a product that did not wait would be gone.
    const hold = stage.product.waitForLog(/Stopping/).then(() => sleep(1000));
    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, hold });
    await stage.ask(ana, 'One');
    const second = await stage.ask(ana, 'Two');
    await expect.poll(() => stage.sends(ana).length).toBe(1);
    expect(await stage.product.stop()).toBe(0);
    expect(stage.received(ana)).toMatchObject(hashes('One'));
    await stage.product.start({ SHUTDOWN_SECONDS: '1' });
    await stage.settled(second);
    expect(stage.received(ana)).toMatchObject(hashes('One', 'Two'));
  });

  it('cuts off at the deadline an upload that cannot finish, and sends it after the next start', async () => {
    const ana = stage.telegram.user();
    stage.hold(ana);
    const id = await stage.ask(ana, 'Three');
    await expect.poll(() => stage.sends(ana).length).toBe(1);
    expect(await stage.product.stop()).toBe(0);
    await stage.product.start();
    await stage.settled(id);
    expect(stage.received(ana)).toMatchObject(hashes('Three'));
  });
});
