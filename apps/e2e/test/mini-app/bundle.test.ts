import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { startProduct } from '../../src';

const root = join(import.meta.dirname, '../../../..');
const assets = join(root, 'dist/mini-app/assets');

/** The reader says so itself where it cannot run, so only what every page may load is held to this. */
const READERS_OWN = /^(reader|pdf)/;
const TOO_NEW =
  /\(\?<[!=]|\.to(Sorted|Reversed|Spliced)\(|withResolvers|groupBy\(|AbortSignal\.(any|timeout)|adoptedStyleSheets|@container|\dcq[wi]|from"\.\/reader-page/;

it('uses nothing that Safari 15 lacks', () => {
  const files = readdirSync(assets).filter((name) => /\.(js|css)$/.test(name) && !READERS_OWN.test(name));
  expect(files.length).toBeGreaterThan(5);
  const found = files.flatMap((name) => {
    const match = TOO_NEW.exec(readFileSync(join(assets, name), 'utf8'));
    return match ? [`${name}: ${match[0]}`] : [];
  });
  expect(found).toEqual([]);
});

it('takes no schema from the contracts, which would bring zod with it', () => {
  const scripts = readdirSync(assets).filter((name) => name.endsWith('.js'));
  expect(scripts.filter((name) => readFileSync(join(assets, name), 'utf8').includes('ZodError'))).toEqual([]);
});

it('knows only routes that the server has', async () => {
  const product = await startProduct();
  const { paths } = await product.get<any>('/docs-json', null).finally(() => product.close());
  const unnamed = (route: string) => route.replace(/:\w+|\{\w+\}/g, ':');
  const served = Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => unnamed(`${method.toUpperCase()} ${path.replace('/api', '')}`)),
  );
  const known = readFileSync(join(root, 'libs/contracts/src/routes.ts'), 'utf8').match(
    /[A-Z]+ \/[^']*(?=':)/g,
  )!;
  expect(known.filter((route) => !served.includes(unnamed(route)))).toEqual([]);
});
