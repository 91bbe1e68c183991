import { createHash } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';

// .ci/check-package points this at an installed copy.
const bin = realpathSync(
  process.env['ANAQUEL_BIN'] ?? join(import.meta.dirname, '../../../server/bin/anaquel.cjs'),
);

describe('the package', () => {
  let telegram: FakeTelegram;
  let ana: FakeUser;
  let product: Product;
  beforeAll(async () => {
    telegram = await FakeTelegram.start();
    ana = telegram.user({ language_code: 'es' });
    product = await startProduct({ bin, telegram, admins: [ana], scanned: true });
  });
  afterAll(async () => {
    await product.close();
    await telegram.close();
  });

  it('finds a sample book, shows its cover and sends it to a chat', async () => {
    const [book] = (await product.get<any>('/api/books?q=quijote', ana)).items;
    expect((await product.fetch(book.coverUrl, { as: null })).headers.get('content-type')).toBe('image/jpeg');
    const file = await product.fetch(`/api/books/${book.id}/files/epub`, { as: ana });
    const sha256 = createHash('sha256')
      .update(Buffer.from(await file.arrayBuffer()))
      .digest('hex');

    await product.call('POST', '/api/deliveries', { as: ana, body: { bookId: book.id } });
    expect(await ana.chat.waitForDocument()).toMatchObject({ sha256, hasThumbnail: true });
    expect((await ana.ask('/start')).text).not.toBe('');
    expect(telegram.refusals).toEqual([]);
  });

  it.each(['/', '/docs'])('serves %s and all that it links to', async (page) => {
    const links = [...(await product.get<string>(page, null)).matchAll(/(?:src|href)="(\/[^"]+)"/g)];
    expect(links.length).toBeGreaterThan(1);
    for (const [, link] of links) await product.get(link!, null);
  });

  it('describes its API', async () => {
    expect((await product.get<any>('/docs-json', null)).paths).toHaveProperty(['/api/books']);
  });

  it('carries the licences of what it bundles', () => {
    const licences = readFileSync(join(bin, '../../../../dist/THIRD-PARTY-LICENSES.txt'), 'utf8');
    for (const name of ['@nestjs/core', 'typeorm', 'telegraf', 'react', 'swagger-ui-dist']) {
      expect(licences).toMatch(new RegExp(`^${name} \\S+ \\(.+\\)\\n\\n\\S`, 'm'));
    }
  });
});
