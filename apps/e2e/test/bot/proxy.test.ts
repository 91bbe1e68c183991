import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import {
  CalibreLibrary,
  epub,
  findProgram,
  findRedis,
  freePort,
  makeCertificate,
  RunningProgram,
  startRedis,
  tempFolder,
} from '@anaquel/fixtures';
import { describe, expect, onTestFinished, test } from 'vitest';
import { FakeTelegram, startProduct } from '../../src';

const PASSWORD = 'open-sesame';
/** The proxies connect from here, which tells their connections from direct ones. */
const PROXY_ADDRESS = '127.0.0.2';

const hasPrograms = ['tinyproxy', 'microsocks', 'openssl'].every((name) => findProgram(name)) && findRedis();

async function startProxy(scheme: string, folder: string) {
  const port = await freePort();
  const config = join(folder, 'tinyproxy.conf');
  writeFileSync(
    config,
    `Port ${port}\nListen 127.0.0.1\nBind ${PROXY_ADDRESS}\nTimeout 60\nBasicAuth ana ${PASSWORD}\n`,
  );
  const proxy =
    scheme === 'http'
      ? new RunningProgram('tinyproxy', ['-d', '-c', config])
      : new RunningProgram(
          'microsocks',
          `-i 127.0.0.1 -p ${port} -b ${PROXY_ADDRESS} -u ana -P ${PASSWORD}`.split(' '),
        );
  onTestFinished(() => proxy.kill());
  return `${scheme}://ana:${PASSWORD}@127.0.0.1:${port}`;
}

/** Stands before the fake Telegram, and notes where each connection comes from. */
async function startFront(scheme: string, telegram: FakeTelegram, folder: string) {
  const { key, cert } = makeCertificate(folder);
  const sources = new Set<string | undefined>();
  const relay = (socket: Socket) => {
    sources.add(socket.remoteAddress);
    pipeline(socket, connect(Number(new URL(telegram.url).port), '127.0.0.1'), socket, () => undefined);
  };
  const server =
    scheme === 'https'
      ? createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, relay)
      : createServer(relay);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const root = `${scheme}://localhost:${(server.address() as AddressInfo).port}`;
  return { sources, env: { TELEGRAM_API_ROOT: root, NODE_EXTRA_CA_CERTS: cert } };
}

describe.skipIf(!hasPrograms || process.platform !== 'linux')('through a real proxy', () => {
  test.each([
    ['TELEGRAM_PROXY', 'socks5', 'https'],
    ['TELEGRAM_PROXY', 'http', 'http'],
    ['HTTPS_PROXY', 'http', 'https'],
  ])(
    '%s=%s: to %s: carries calls, a download, a worker’s upload and doctor',
    async (setting, proxyScheme, scheme) => {
      const folder = tempFolder();
      const telegram = await FakeTelegram.start();
      const redis = await startRedis();
      const proxy = await startProxy(proxyScheme, folder.path);
      const front = await startFront(scheme, telegram, folder.path);
      const pdf = Buffer.alloc(3_000_000, 'pages');
      const library = CalibreLibrary.create(join(folder.path, 'library'), [
        { title: 'Emma', formats: { pdf } },
      ]);
      const owner = telegram.user();
      const env = { ...front.env, [setting]: proxy, REDIS_URL: redis.url, UPLOAD_CONCURRENCY: '0' };
      const product = await startProduct({
        libraries: [library.root],
        telegram,
        admins: [owner],
        env,
        scanned: true,
      });
      onTestFinished(async () => {
        await product.close();
        await Promise.all([telegram.close(), redis.stop()]);
        folder.remove();
      });

      product.spawn(['worker'], { UPLOAD_CONCURRENCY: '1' });
      const { items } = await product.get<any>('/api/books');
      await owner.tapData(`!g:${items[0].id}:pdf`);
      expect((await owner.chat.waitForDocument()).size).toBe(pdf.length);
      owner.sendDocument({ name: 'Persuasion.epub', bytes: epub({ title: 'Persuasion' }) });
      await owner.chat.waitFor(/Added “Persuasion”/);
      expect((await product.run(['doctor'])).output).toContain(`@${telegram.bot.username}`);

      const refused = await product.run(['doctor'], { [setting]: proxy.replace(PASSWORD, 'wrong-sesame') });
      expect(refused.output).toMatch(new RegExp(`through the proxy.*${setting}`));
      expect(refused.output + product.logs).not.toContain('sesame');
      expect([...front.sources]).toEqual([PROXY_ADDRESS]);
    },
  );
});
