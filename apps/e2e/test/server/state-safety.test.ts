import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';
import { runUnprivileged } from './unprivileged';

const scratch = tempFolder();
const backups = join(scratch.path, 'share', 'backups');
let telegram: FakeTelegram;
let owner: FakeUser;
let product: Product;
const inData = (...names: string[]) => join(product.dataDir, ...names);
const activity = () => product.get<any>('/api/admin/activity');
const restoreAsTold = (message: string) =>
  product.run(['restore', /anaquel restore "(.*)"/.exec(message)![1]!]);

beforeAll(async () => {
  telegram = await FakeTelegram.start();
  owner = telegram.user();
  product = await startProduct({ telegram, admins: [owner], scanned: true, env: { BACKUP_DIR: backups } });
  await owner.ask('/start');
  await product.call('PUT', '/api/admin/readers/77', { body: { dailyQuota: 3 } });
});
afterAll(async () => {
  await product.close();
  await telegram.close();
  scratch.remove();
});

// One story: each case starts where the one before ended.
describe('the daily backup', () => {
  it('tells the admins when it fails', async () => {
    expect((await owner.chat.waitFor('backup failed')).text).toContain(backups);
    expect((await activity()).backup).toMatchObject({
      isOn: true,
      lastAt: null,
      problem: expect.any(String),
    });
    expect((await product.run(['doctor'])).output).toMatch(/FAIL +Backups/);
  });

  it('is made, shown and pruned, and leaves alone what is not its own', async () => {
    mkdirSync(join(scratch.path, 'share'));
    await product.restart();
    await owner.chat.waitFor('backup works again');
    expect(await activity()).toMatchObject({
      version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
      backup: { lastAt: expect.any(String), problem: null },
    });

    const [made] = readdirSync(backups) as [string];
    const ofDay = (day: number) => made.replace(/\d{4}-\d\d-\d\d/, `2020-01-0${day}`);
    const foreign = ['anaquel-2019-01-01-000000.tar.gz', 'notes.txt'];
    for (const name of [...[1, 2, 3, 4, 5, 6, 7].map(ofDay), ...foreign])
      writeFileSync(join(backups, name), '');
    renameSync(join(backups, made), join(backups, ofDay(8)));
    await product.restart();
    await expect
      .poll(() => readdirSync(backups).sort())
      .toEqual([...[3, 4, 5, 6, 7, 8].map(ofDay), made, ...foreign].sort());
    expect(
      await product.run(['restore', join(backups, made)], { DATA_DIR: join(scratch.path, 'new') }),
    ).toMatchObject({ code: 0 });
  });
});

describe('with the server stopped', () => {
  beforeAll(async () => void (await product.stop()));

  it('doctor tells nothing to a program that has taken the port', async () => {
    const heard: string[] = [];
    const stranger = createServer(({ headers }, response) => {
      heard.push(JSON.stringify(headers));
      response.end('{"status":"ok"}');
    }).listen(product.port, '127.0.0.1');
    onTestFinished(() => void stranger.close().closeAllConnections());
    expect((await product.run(['doctor'])).output).toMatch(/Server +Stopped/);

    // As a server does that is starting, with the last run's address still on file.
    const lock = new Database(inData('lock')).exec('BEGIN EXCLUSIVE');
    onTestFinished(() => void lock.close());
    for (const command of ['doctor', 'scan', 'login-link']) {
      expect((await product.run([command])).output).toContain('does not answer');
    }
    expect(heard.join()).not.toContain(product.adminToken);
  });

  it('backs up from a read-only data folder', async () => {
    rmSync(inData('state.db-shm'), { force: true });
    rmSync(inData('state.db-wal'), { force: true });
    chmodSync(product.dataDir, 0o500);
    onTestFinished(() => chmodSync(product.dataDir, 0o700));
    const file = join(scratch.path, 'read-only.tar.gz');
    expect(await runUnprivileged(product, 'backup', file)).toMatchObject({ code: 0 });
    expect(await product.run(['restore', file], { DATA_DIR: join(scratch.path, 'other') })).toMatchObject({
      code: 0,
    });
  });

  it.each(['secrets.json', 'catalog.db', 'lock'])('says how to mend the permissions of %s', async (name) => {
    chmodSync(inData(name), 0);
    onTestFinished(() => chmodSync(inData(name), 0o600));
    const { code, output } = await runUnprivileged(product, 'serve');
    expect(output).toMatch(new RegExp(`${name}.*chmod`));
    expect(code).toBe(1);
  });

  it.each([
    ['missing', () => rmSync(inData('state.db'))],
    ['empty', () => writeFileSync(inData('state.db'), '')],
  ])('does not take a state.db that is %s for a new install', async (word, lose) => {
    lose();
    let output = '';
    for (const command of ['doctor', 'login-link', 'scan', 'serve']) {
      const result = await product.run([command]);
      expect(result, command).toMatchObject({
        code: 1,
        output: expect.stringMatching(`state.db is ${word}[^]*afresh`),
      });
      output = result.output;
    }
    expect(await restoreAsTold(output)).toMatchObject({ code: 0 });
  });

  it('keeps no copy of a damaged state.db, prunes nothing for it, and tells the admins', async () => {
    const [today] = readdirSync(inData('snapshots')).filter((name) => /^daily.*db$/.test(name));
    const week = [1, 2, 3, 4, 5, 6, 7].map((day) => `daily-2020-01-0${day}.db`);
    for (const name of week) {
      writeFileSync(inData('snapshots', name), readFileSync(inData('snapshots', today!)));
      utimesSync(inData('snapshots', name), 1e9, 1e9);
    }
    rmSync(inData('snapshots', today!));
    const state = new Database(inData('state.db'));
    state.exec("CREATE TABLE seldom_read AS SELECT 'text' AS text");
    const page = state
      .prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'seldom_read'")
      .pluck()
      .get() as number;
    state.close();
    const file = openSync(inData('state.db'), 'r+');
    writeSync(file, Buffer.alloc(4096, 0x5a), 0, 4096, (page - 1) * 4096);
    closeSync(file);

    await product.start();
    await owner.chat.waitFor('is damaged');
    expect(readdirSync(inData('snapshots')).filter((name) => name.startsWith('daily'))).toEqual(week);
    const saved = join(scratch.path, 'damaged.tar.gz');
    const { code, output } = await product.run(['backup', saved]);
    expect([code, existsSync(saved)]).toEqual([1, false]);
    expect(output).not.toMatch(/\sat .*:\d+/);

    await product.stop();
    expect(await restoreAsTold(output)).toMatchObject({ code: 0 });
    await product.start();
    expect(await product.get('/api/admin/readers/77')).toMatchObject({ dailyQuota: 3 });
  });
});
