import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tempFolder } from '@anaquel/fixtures';
import { expect, it, onTestFinished } from 'vitest';
import { FileCache } from '../src';

const write = (path: string) => writeFile(path, Buffer.alloc(4000, 1));

it('keeps within its size, also across restarts, and keeps nothing of a failed write', async () => {
  const { path: folder, remove } = tempFolder();
  onTestFinished(remove);
  const cache = new FileCache(folder, 3 * 4096);
  for (const name of ['a', 'b', 'c']) await cache.add(name, write);
  await cache.find('a');
  await cache.add('d', write);
  await expect(cache.add('x', (path) => write(path).then(() => Promise.reject('full')))).rejects.toBe('full');
  await expect.poll(() => readdirSync(folder).sort()).toEqual(['a', 'c', 'd']);
  await new FileCache(folder, 1000).add('e', write);
  await expect.poll(() => readdirSync(folder)).toEqual(['e']);
});
