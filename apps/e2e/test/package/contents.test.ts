import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { startProduct } from '../../src';

const root = join(import.meta.dirname, '../../../..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');

it('lists every bundled package in the bill of materials, and gives its notice', () => {
  const { components } = JSON.parse(read('dist/sbom.cdx.json'));
  expect(components.map(({ name }: any) => name)).toEqual(
    expect.arrayContaining(['fastify', '@nestjs/core', 'typeorm', 'pdfjs-dist']),
  );
  const notices = read('dist/THIRD-PARTY-LICENSES.txt');
  for (const { name, version, licenses } of components) {
    expect(licenses[0].expression, name).toEqual(expect.any(String));
    expect(notices.includes(`${name} ${version} (`), name).toBe(true);
  }
  expect(notices).toMatch(/PDF\.js\. Copyright Mozilla Foundation\.\s+Apache License/);
});

it('logs a stack trace that leads to the line of source', async () => {
  const product = await startProduct({ bin: process.env.ANAQUEL_BIN });
  onTestFinished(() => product.close());
  new Database(join(product.dataDir, 'state.db')).exec('DROP TABLE invites').close();
  expect((await product.call('GET', '/api/admin/invites')).status).toBe(500);
  const [, file, line] = await product.waitForLog(/(libs\/[\w/.-]*invites[\w.-]*\.ts):(\d+)/);
  expect(read(file!).split('\n')[Number(line) - 1]).toMatch(/invites|page|find|prepared|\.all/i);
});
