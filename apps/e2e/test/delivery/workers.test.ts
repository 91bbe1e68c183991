import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CalibreLibrary, fb2, findRedis, startRedis, tempFolder } from '@anaquel/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, startProduct } from '../../src';
import { bookOf, bytesOf, sha256, Stage } from './stage';

const books = ['Mounted', 'Killed', 'Drained', 'Patient', 'There', 'Back'].map((title) => bookOf(title));

describe.skipIf(!findRedis())('upload workers', () => {
  const stage = new Stage(books, { driver: 'bullmq', env: { UPLOAD_CONCURRENCY: '0' } });
  const mount = () => `${stage.library.root} on another machine`;
  const startWorker = (env = {}) =>
    stage.product.spawn(['worker'], { UPLOAD_CONCURRENCY: '1', LIBRARY_PATH: mount(), ...env });

  it.each([
    [{ REDIS_URL: undefined }, /needs REDIS_URL/],
    [{ TELEGRAM_BOT_TOKEN: undefined }, /needs TELEGRAM_BOT_TOKEN/],
    [{ UPLOAD_CONCURRENCY: '0' }, /UPLOAD_CONCURRENCY of 1 or more/],
    [{}, /Cannot read the library .* Check LIBRARY_PATH/],
  ])('refuse to start with %o, and say %s', async (env, message) => {
    expect(await startWorker(env).exited).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  });

  it('are waited for, read from their own mount, and finish their upload when told to stop', async () => {
    cpSync(stage.library.root, mount(), { recursive: true });
    rmSync(stage.library.fileOf(stage.number('Mounted'), 'epub'));
    const ana = stage.telegram.user();
    const id = await stage.ask(ana, 'Mounted');
    await expect.poll(async () => (await stage.queue()).trouble?.reason).toBe('no-uploader');
    const worker = startWorker();
    await stage.settled(id);
    expect(stage.received(ana)).toMatchObject([{ sha256: sha256(bytesOf('Mounted')) }]);
    expect(await stage.queue()).toMatchObject({ trouble: null, workers: [{ concurrency: 1 }] });

    stage.telegram.inject({ method: 'sendDocument', chatId: ana.id, delayMs: 1000 });
    const drained = await stage.ask(ana, 'Drained');
    await expect.poll(() => stage.sends(ana).length).toBe(2);
    expect(await worker.stop()).toBe(0);
    await stage.settled(drained);
    expect(stage.received(ana)).toHaveLength(2);
  });

  it('lose nothing when killed in an upload', async () => {
    const ana = stage.telegram.user();
    const doomed = startWorker();
    stage.hold(ana);
    const id = await stage.ask(ana, 'Killed');
    await expect.poll(() => stage.sends(ana).length).toBe(1);
    await doomed.kill();
    startWorker();
    await stage.settled(id);
    expect(stage.received(ana)).toMatchObject([{ sha256: sha256(bytesOf('Killed')) }]);
  });

  it('catch up when Redis returns empty; meanwhile search works and requests are accepted', async () => {
    await stage.redis.kill();
    await stage.product.restart();
    const ana = stage.telegram.user();
    const id = await stage.ask(ana, 'Patient');
    expect(await stage.product.get('/api/books?q=patient')).toMatchObject({ items: [{ title: 'Patient' }] });
    await expect.poll(async () => (await stage.queue()).trouble?.reason).toBe('redis-unreachable');
    await stage.redis.start();
    await stage.settled(id);
    expect(stage.received(ana)).toHaveLength(1);
  });

  it('can be left and joined again between restarts', async () => {
    const ana = stage.telegram.user();
    for (const [title, url] of [['There'], ['Back', stage.redis.url]]) {
      await stage.pause(true);
      const id = await stage.ask(ana, title!);
      await stage.product.kill();
      await stage.product.start({ REDIS_URL: url, UPLOAD_CONCURRENCY: '1' });
      expect(await stage.queue()).toMatchObject({
        driver: url ? 'bullmq' : 'embedded',
        paused: true,
        waiting: 1,
      });
      await stage.pause(false);
      await stage.settled(id);
    }
    expect(stage.received(ana)).toHaveLength(2);
  });

  it('find a Calibre library inside a served folder, and convert for themselves', async () => {
    const [folder, redis, telegram] = [tempFolder(), await startRedis(), await FakeTelegram.start()];
    const [here, there] = [join(folder.path, 'here'), join(folder.path, 'there')];
    const library = CalibreLibrary.create(join(here, 'deep', 'Calibre'), [
      { title: 'Nested', formats: { fb2: fb2({ padding: 99 }) } },
    ]);
    const env = { ACCESS: 'public', REDIS_URL: redis.url, UPLOAD_CONCURRENCY: '0' };
    const product = await startProduct({ libraries: [here], telegram, env, scanned: true });
    onTestFinished(() =>
      product
        .close()
        .then(() => Promise.all([redis.stop(), telegram.close()]))
        .then(folder.remove),
    );
    await expect.poll(() => product.get('/api/books')).toMatchObject({ items: [{ title: 'Nested' }] });
    cpSync(here, there, { recursive: true });
    renameSync(library.fileOf(1, 'fb2'), join(folder.path, 'away'));
    product.spawn(['worker'], { UPLOAD_CONCURRENCY: '1', LIBRARY_PATH: there });
    const [{ id: bookId }] = (await product.get<any>('/api/books')).items;
    const as = telegram.user();
    for (const format of ['fb2', 'epub'])
      await product.call('POST', '/api/deliveries', { as, body: { bookId, format } });
    await expect
      .poll(() => telegram.documents.map(({ name }) => name.split('.').at(-1)))
      .toEqual(['fb2', 'epub']);
  });
});
