import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, startProduct } from '../../src';

async function start() {
  const product = await startProduct();
  onTestFinished(() => product.close());
  return product;
}

describe('starting and stopping', () => {
  it('stops cleanly though a client never ends its request, and keeps its secrets', async () => {
    const product = await start();
    const { adminToken, port, dataDir } = product;
    const client = connect(port, '127.0.0.1').on('error', () => undefined);
    await once(client, 'connect');
    client.write(
      'POST /api/sessions HTTP/1.1\r\nhost: a\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n{',
    );
    await product.get('/healthz');

    expect(await product.stop()).toBe(0);
    expect(readdirSync(dataDir)).not.toContain('state.db-wal');
    await product.start();
    expect(product.adminToken).toBe(adminToken);
    expect(product.logs).not.toContain(adminToken);
    expect(statSync(join(dataDir, 'secrets.json')).mode & 0o077).toBe(0);
  });

  it('ends by its deadline while Telegram holds a reply and an upload', async () => {
    const telegram = await FakeTelegram.start();
    onTestFinished(() => telegram.close());
    const ana = telegram.user();
    const product = await startProduct({
      telegram,
      admins: [ana],
      scanned: true,
      env: { SHUTDOWN_SECONDS: '1' },
    });
    onTestFinished(() => product.close());
    const [{ id: bookId }] = (await product.get<any>('/api/books')).items;

    const letGo = telegram.inject({ chatId: ana.id, hold: new Promise(() => {}), times: Infinity });
    await product.call('POST', '/api/deliveries', { as: ana, body: { bookId } });
    ana.say('/start');
    await telegram.until(() => telegram.callsTo('sendDocument')[0] && telegram.callsTo('sendMessage')[0]);
    expect(await product.stop()).not.toBeNull();

    letGo();
    await product.start();
    expect(await ana.chat.waitForDocument()).toMatchObject({ uploaded: true });
  });

  it('refuses a damaged state.db untouched, and comes back from the daily snapshot', async () => {
    const product = await start();
    const snapshots = join(product.dataDir, 'snapshots');
    const stateFile = join(product.dataDir, 'state.db');
    await product.call('PUT', '/api/admin/readers/42', { body: { dailyQuota: 3 } });
    // The snapshot is taken soon after a start, so only that of a later start is sure to have the reader.
    await product.stop();
    rmSync(snapshots, { recursive: true, force: true });
    await product.start();
    await expect.poll(() => readdirSync(snapshots)).toEqual([expect.stringMatching(/^daily-[\d-]+\.db$/)]);
    await product.stop();

    writeFileSync(stateFile, 'garbage'.repeat(1000));
    expect(await product.run(['serve'])).toMatchObject({
      code: 1,
      output: expect.stringMatching(/^\S+ is damaged .*\n.*anaquel restore ".*daily-[\d-]+\.db"\n$/),
    });
    expect(readFileSync(stateFile, 'utf8')).toBe('garbage'.repeat(1000));

    expect((await product.run(['restore', join(snapshots, readdirSync(snapshots)[0]!)])).code).toBe(0);
    await product.start();
    expect(JSON.stringify(await product.get('/api/admin/readers'))).toContain('"dailyQuota":3');
  });
});
