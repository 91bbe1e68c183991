import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@anaquel/fixtures';
import { afterAll, afterEach, describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, runAnaquel, startProduct } from '../../src';

const disk = tempFolder();
const canMount = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=24m', 'tmpfs', disk.path]).status === 0;
const filler = join(disk.path, 'filler');
const fill = () => expect(() => writeFileSync(filler, Buffer.alloc(30e6), { flag: 'a' })).toThrow(/ENOSPC/);
afterEach(() => rmSync(filler, { force: true }));
afterAll(() => {
  if (canMount) execFileSync('umount', ['--lazy', disk.path]);
  disk.remove();
});

/** A member of a group who is a reader, and eight books that wait in a paused queue. */
async function busyLibrary(dataDir?: string) {
  const telegram = await FakeTelegram.start();
  const [owner, member] = [telegram.user(), telegram.user()];
  const product = await startProduct({ telegram, admins: [owner], scanned: true, dataDir });
  onTestFinished(() => product.close().then(() => telegram.close()));
  await owner.ask('/start');
  const club = telegram.group({ members: [member] });
  await product.call('PUT', `/api/admin/groups/${club.id}`, { body: { membersAreReaders: true } });
  const memberStatus = async () => (await product.call('GET', '/api/books', { as: member })).status;
  expect(await memberStatus()).toBe(200);

  const pause = async (paused: boolean) =>
    expect((await product.call('PATCH', '/api/admin/queue', { body: { paused } })).status).toBe(200);
  await pause(true);
  const ids: string[] = [];
  for (const { id: bookId } of (await product.get<any>('/api/books?limit=8')).items) {
    ids.push((await product.call<any>('POST', '/api/deliveries', { as: owner, body: { bookId } })).body.id);
  }
  const health = async () => (await product.call('GET', '/healthz', { as: null })).status;
  const documents = () => owner.chat.messages.filter((message) => message.document).length;
  const allSent = async () => {
    for (const id of ids)
      await expect.poll(() => product.get(`/api/deliveries/${id}`, owner)).toMatchObject({ status: 'sent' });
  };
  return { telegram, product, owner, member, club, memberStatus, health, documents, allSent, pause };
}

describe.skipIf(!canMount)('a disk that another program fills', () => {
  it('is named at the first start, which leaves nothing in the way of the next', async () => {
    fill();
    const dataDir = join(disk.path, 'first');
    const { code, output } = await runAnaquel(['serve'], { env: { DATA_DIR: dataDir, PORT: '0' } });
    expect([code, output]).toEqual([1, expect.stringMatching(/^The disk is full.*DATA_DIR.*\n$/)]);
    rmSync(filler);
    await (await startProduct({ dataDir })).close();
    rmSync(dataDir, { recursive: true });
  });

  it('is reported, and loses neither a removal nor the record of a delivery, even to a kill', async () => {
    const dataDir = join(disk.path, 'data');
    const { product, owner, member, club, memberStatus, health, documents, allSent, pause } =
      await busyLibrary(dataDir);
    fill();
    club.leave(member);
    await expect.poll(memberStatus).toBe(403);
    await owner.chat.waitFor('disk is full');
    expect(await health()).toBe(503);
    await pause(false);
    await allSent();

    await product.kill();
    rmSync(filler);
    await product.start();
    await owner.chat.waitFor('has room again');
    expect([await memberStatus(), documents()]).toEqual([403, 8]);
  });
});

describe.skipIf(spawnSync('prlimit').status !== 0)('a disk that takes no write at all', () => {
  it('ends access at once, holds books back, and catches up when there is room', async () => {
    const { product, owner, member, club, memberStatus, health, documents, allSent, pause } =
      await busyLibrary();
    const limitFiles = (bytes: string) =>
      execFileSync('prlimit', [`--pid=${product.pid}`, `--fsize=${bytes}:`]);
    await pause(false);
    limitFiles('1');
    // Books go to a chat at one a second, so the record of one of them is the first write to fail.
    await owner.chat.waitFor('disk is full');
    club.leave(member);
    await expect.poll(memberStatus).toBe(403);
    expect(await health()).toBe(503);
    expect((await product.call<any>('PUT', '/api/admin/readers/5', { body: {} })).body.code).toBe(
      'disk-full',
    );

    limitFiles('unlimited');
    await owner.chat.waitFor('has room again');
    await allSent();
    await product.kill();
    await product.start();
    expect([await memberStatus(), documents()]).toEqual([403, 8]);
  });
});
