import { connect } from 'node:net';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, type Product, startProduct } from '../../src';

let telegram: FakeTelegram;
let product: Product;
beforeAll(async () => {
  telegram = await FakeTelegram.start();
  product = await startProduct({ telegram, env: { ACCESS: 'public' }, scanned: true });
});
afterAll(() => product.close().then(() => telegram.close()));

/** In one write, so that they all arrive together. Resolves with their statuses. */
async function sendTogether(requests: { path: string; as: string }[]) {
  const socket = connect(product.port, '127.0.0.1');
  onTestFinished(() => void socket.destroy());
  let answers = '';
  socket.on('data', (chunk) => (answers += chunk));
  socket.write(
    requests
      .map(({ path, as }) => `GET ${path} HTTP/1.1\r\nhost: a\r\nauthorization: ${as}\r\n\r\n`)
      .join(''),
  );
  const statuses = () => [...answers.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status));
  await expect.poll(statuses).toHaveLength(requests.length);
  return { statuses: statuses(), answers };
}

it("answers a second caller before the first one's backlog", async () => {
  const search = { path: '/api/books?q=zzqq', as: `tma ${telegram.user().initData()}` };
  await sendTogether([search]);
  // Each answer of the backlog counts the searches so far, so it shows whether the other came first.
  const backlog = Array(50).fill({ path: '/api/admin/activity', as: `Bearer ${product.adminToken}` });
  const { statuses, answers } = await sendTogether([...backlog, search]);
  expect(new Set(statuses)).toEqual(new Set([200]));
  expect(answers.match(/"searches":2,/g)?.length).toBeGreaterThan(40);
});

it('takes two pages of covers at once, and refuses what is past that', async () => {
  const { statuses } = await sendTogether(
    Array(300).fill({ path: '/api/me', as: `Bearer ${product.adminToken}` }),
  );
  expect(new Set(statuses.slice(0, 200))).toEqual(new Set([200]));
  expect(statuses.at(-1)).toBe(429);
});
