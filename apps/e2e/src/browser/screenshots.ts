import type { BookPage } from '@anaquel/contracts';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { FakeTelegram, startProduct } from '..';
import { launchChromium } from './chromium';
import { DESKTOP, PHONE, Visitor } from './visitor';

const SCALE = 1.5;
const GAP = 36;

async function capture(visitor: Visitor): Promise<Buffer> {
  await visitor.settle();
  const shot = sharp(await visitor.page.screenshot());
  await visitor.leave();
  const { width, height } = await shot.metadata();
  const frame = (paint: string): Buffer =>
    Buffer.from(
      `<svg width="${width}" height="${height}"><rect width="100%" height="100%" rx="24" ${paint}/></svg>`,
    );
  return shot
    .composite([
      { input: frame('fill="none" stroke="#8886" stroke-width="3"') },
      { input: frame(''), blend: 'dest-in' },
    ])
    .toBuffer();
}

async function saveSideBySide(file: string, shots: Buffer[]): Promise<void> {
  await sharp(shots, { join: { across: shots.length, shim: GAP, background: '#0000' } })
    .webp({ quality: 82 })
    .toFile(file);
}

/** Makes the documentation's pictures from the built-in sample. */
export async function makeScreenshots(folder: string): Promise<void> {
  const telegram = await FakeTelegram.start();
  const reader = telegram.user();
  const product = await startProduct({ telegram, env: { ACCESS: 'public' }, scanned: true });
  const browser = await launchChromium();
  try {
    const { items } = await product.get<BookPage>('/api/books?sort=title&limit=100');
    const book = items.find(({ title }) => title === 'The Hound of the Baskervilles');
    for (const { id } of items.slice(-8)) await product.call('PUT', `/api/favorites/${id}`, { as: reader });

    const phones = [];
    for (const [path, colorScheme] of [
      ['/', 'light'],
      ['/search?q=the', 'dark'],
      [`/books/${book?.id}`, 'light'],
    ] as const) {
      const visitor = await Visitor.arrive(browser, product, {
        ...PHONE,
        colorScheme,
        deviceScaleFactor: SCALE,
      });
      await visitor.openInTelegram(reader.initData(), path);
      phones.push(await capture(visitor));
    }
    const story = items.find(({ title }) => title === 'The Lighthouse Library');
    const pages = [];
    for (const [colorScheme, controls] of [
      ['light', []],
      ['light', ['Appearance', 'Sepia']],
      ['dark', ['Contents']],
    ] as const) {
      const visitor = await Visitor.arrive(browser, product, {
        ...PHONE,
        colorScheme,
        deviceScaleFactor: SCALE,
      });
      await visitor.openInTelegram(reader.initData(), `/books/${story?.id}/read`);
      await visitor.page.locator('.reader-foot').waitFor();
      if (controls.length > 0) await visitor.page.locator('.reader-head').click();
      for (const name of controls) await visitor.page.getByRole('button', { name }).click();
      pages.push(await capture(visitor));
    }
    const owner = await Visitor.arrive(browser, product, DESKTOP);
    await owner.signInAsOwner();

    mkdirSync(folder, { recursive: true });
    await saveSideBySide(join(folder, 'telegram.webp'), phones);
    await saveSideBySide(join(folder, 'reader.webp'), pages);
    await sharp(await capture(owner))
      .webp({ quality: 82 })
      .toFile(join(folder, 'desktop.webp'));
  } finally {
    await browser.close();
    await product.close();
    await telegram.close();
  }
}
