import { readFileSync } from 'node:fs';
import type { BookPage } from '@anaquel/contracts';
import { CalibreLibrary, tempFolder } from '@anaquel/fixtures';
import sharp from 'sharp';
import { expect, it, onTestFinished } from 'vitest';
import { startProduct } from '../../src';

const progressive = (chromaSubsampling: string) =>
  sharp({ create: { width: 5800, height: 8500, channels: 3, background: 'red' } })
    .jpeg({ progressive: true, chromaSubsampling })
    .toBuffer();

function peakMegabytesWithChildren(pid: number): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
  return children.reduce((sum, child) => sum + peakMegabytesWithChildren(Number(child)), own);
}

it.runIf(process.platform === 'linux')('keeps all processes within 400 MB for huge covers', async () => {
  const temp = tempFolder();
  const [usual, fullColour] = [await progressive('4:2:0'), await progressive('4:4:4')];
  const { root } = CalibreLibrary.create(
    temp.path,
    [usual, usual, usual, usual, fullColour].map((cover, at) => ({ title: `Poster ${at}`, cover })),
  );
  const product = await startProduct({ libraries: [root], scanned: true });
  onTestFinished(async () => {
    await product.close();
    temp.remove();
  });

  const { items } = await product.get<BookPage>('/api/books?sort=title');
  const answers = await Promise.all(items.map(({ coverUrl }) => product.fetch(coverUrl!)));
  expect(peakMegabytesWithChildren(product.pid)).toBeLessThan(400);
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200, 404]);
});
