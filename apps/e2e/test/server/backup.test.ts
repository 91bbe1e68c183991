import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CalibreLibrary, tempFolder } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, Product, startProduct } from '../../src';

describe('backup and restore', () => {
  const folder = tempFolder();
  const inFolder = (name: string) => join(folder.path, name);
  let telegram: FakeTelegram;
  beforeAll(async () => void (telegram = await FakeTelegram.start()));
  afterAll(async () => {
    await telegram.close();
    folder.remove();
  });

  it('moves a busy server to another machine, with the library at another path', async () => {
    const ana = telegram.user();
    CalibreLibrary.create(inFolder('here'), [{ title: 'Niebla' }]);
    const old = await startProduct({ libraries: [inFolder('here')], telegram, admins: [ana], scanned: true });
    onTestFinished(() => old.close());
    const bookId = (await old.get<any>('/api/books')).items[0].id;
    await old.call('PUT', `/api/favorites/${bookId}`, { as: ana });
    const delivery = await old.call<any>('POST', '/api/deliveries', { as: ana, body: { bookId } });
    await expect
      .poll(() => old.get(`/api/deliveries/${delivery.body.id}`, ana))
      .toMatchObject({ status: 'sent' });
    mkdirSync(join(old.dataDir, 'inbox'), { recursive: true });
    writeFileSync(join(old.dataDir, 'inbox/Años.txt'), 'sent by chat');

    let lastReader = 1000;
    const addReader = async () =>
      expect(
        (await old.call('PUT', `/api/admin/readers/${++lastReader}`, { body: { dailyQuota: 3 } })).status,
      ).toBeLessThan(300);
    await addReader();
    const saving = old.spawn(['backup', inFolder('saved.tar.gz')]);
    while (saving.running) await addReader();
    expect(await saving.exited).toMatchObject({ code: 0 });
    expect(statSync(inFolder('saved.tar.gz')).mode & 0o077).toBe(0);
    expect((await old.run(['restore', inFolder('saved.tar.gz')])).output).toContain('Stop it');
    await old.stop();

    renameSync(inFolder('here'), inFolder('there'));
    const moved = new Product({ libraries: [inFolder('there')], telegram, admins: [ana], scanned: true });
    onTestFinished(() => moved.close());
    expect(await moved.run(['restore', inFolder('saved.tar.gz')])).toMatchObject({ code: 0 });
    await moved.start();

    expect(moved.adminToken).toBe(old.adminToken);
    expect(readFileSync(join(moved.dataDir, 'inbox/Años.txt'), 'utf8')).toBe('sent by chat');
    expect(JSON.stringify(await moved.get('/api/favorites', ana))).toContain(bookId);
    expect(await moved.get('/api/admin/readers/1001')).toMatchObject({ dailyQuota: 3 });
    const bea = telegram.user();
    await moved.call('PUT', `/api/admin/readers/${bea.id}`, { body: { role: 'reader' } });
    await moved.call('POST', '/api/deliveries', { as: bea, body: { bookId } });
    expect(await bea.chat.waitForDocument()).toMatchObject({ uploaded: false });
  });

  it('loses nothing to a wrong file, in either direction', async () => {
    const product = await startProduct();
    onTestFinished(() => product.close());
    await product.stop();
    const stateFile = join(product.dataDir, 'state.db');
    const state = readFileSync(stateFile);
    const refusal = async (...args: string[]) => {
      const { code, stderr } = await product.run(args);
      return code === 1 && stderr;
    };

    writeFileSync(inFolder('notes.txt'), 'my notes');
    expect(await refusal('backup', inFolder('notes.txt'))).toContain('is not a backup');
    expect(await refusal('backup', folder.path)).toContain('is a folder');
    expect(await refusal('backup', inFolder('no/such.tar.gz'))).toContain('does not exist');

    await product.run(['backup', inFolder('whole.tar.gz')]);
    expect((await product.run(['backup', inFolder('whole.tar.gz')])).code).toBe(0);
    writeFileSync(inFolder('cut.tar.gz'), readFileSync(inFolder('whole.tar.gz')).subarray(0, -200));
    writeFileSync(inFolder('newer.db'), state);
    new Database(inFolder('newer.db'))
      .exec("INSERT INTO migrations (timestamp, name) VALUES (1, 'Next')")
      .close();
    new Database(inFolder('other.db')).exec('CREATE TABLE books (id)').close();
    for (const name of ['notes.txt', 'cut.tar.gz', 'newer.db', 'other.db']) {
      expect(await refusal('restore', inFolder(name)), name).toContain('Nothing was changed');
    }
    expect(readFileSync(stateFile).equals(state)).toBe(true);
  });
});
