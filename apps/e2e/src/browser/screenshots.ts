import type { BookPage } from '@anaquel/contracts';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { FakeTelegram, startProduct } from '..';
import { launchChromium } from './chromium';
import { DESKTOP, PHONE, Visitor } from './visitor';

declare const IMAGES_DIR: string;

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
  const picture =
    shots.length > 1
      ? sharp(shots, { join: { across: shots.length, shim: GAP, background: '#0000' } })
      : sharp(shots[0]);
  await picture.webp({ quality: 82 }).toFile(file);
}

/** Makes the documentation's pictures from the built-in sample. */
async function makeScreenshots(folder: string): Promise<void> {
  const telegram = await FakeTelegram.start();
  const reader = telegram.user();
  const product = await startProduct({ telegram, env: { ACCESS: 'public' }, scanned: true });
  const browser = await launchChromium();
  try {
    const { items } = await product.get<BookPage>('/api/books?sort=title&limit=100');
    const idOf = (title: string): string | undefined => items.find((book) => book.title === title)?.id;
    for (const { id } of items.slice(-8)) await product.call('PUT', `/api/favorites/${id}`, { as: reader });
    for (const [title, progress] of [
      ['Dracula', 0.2],
      ['Moby-Dick', 0.7],
      ['The Time Machine', 0.45],
    ] as const) {
      await product.call('PUT', `/api/books/${idOf(title)}/reading`, {
        as: reader,
        body: { status: 'reading', progress },
      });
    }
    for (const { id, title } of items.slice(0, 12)) {
      const other = telegram.user();
      await other.ask(title);
      await product.call('POST', '/api/deliveries', { as: other, body: { bookId: id } });
    }

    async function onPhone(path: string, colorScheme: 'light' | 'dark'): Promise<Visitor> {
      const visitor = await Visitor.arrive(browser, product, {
        ...PHONE,
        colorScheme,
        deviceScaleFactor: SCALE,
      });
      await visitor.openInTelegram(reader.initData(), path);
      return visitor;
    }

    async function inReader(colorScheme: 'light' | 'dark', ...controls: string[]): Promise<Visitor> {
      const visitor = await onPhone(`/books/${idOf('The Lighthouse Library')}/read`, colorScheme);
      await visitor.page.locator('.reader-foot').waitFor();
      if (controls.length > 0) await visitor.page.locator('.reader-head').click();
      for (const name of controls) await visitor.page.getByRole('button', { name }).click();
      return visitor;
    }

    async function onDesktop(path: string): Promise<Visitor> {
      const owner = await Visitor.arrive(browser, product, DESKTOP);
      await owner.signInAsOwner();
      await owner.page.goto(path);
      return owner;
    }

    mkdirSync(folder, { recursive: true });
    await saveSideBySide(join(folder, 'telegram.webp'), [
      await capture(await onPhone('/', 'light')),
      await capture(await onPhone('/search?q=sherlok+holmes', 'dark')),
      await capture(await onPhone(`/books/${idOf('The Hound of the Baskervilles')}`, 'light')),
    ]);
    await saveSideBySide(join(folder, 'reader.webp'), [
      await capture(await inReader('light')),
      await capture(await inReader('light', 'Appearance', 'Sepia')),
      await capture(await inReader('dark', 'Contents')),
    ]);
    await saveSideBySide(join(folder, 'desktop.webp'), [await capture(await onDesktop('/'))]);
    await saveSideBySide(join(folder, 'admin.webp'), [await capture(await onDesktop('/admin'))]);
  } finally {
    await browser.close();
    await product.close();
    await telegram.close();
  }
}

// Vite's runner closes when this import ends, and the fake Bot API needs it for its own late imports.
await makeScreenshots(IMAGES_DIR);
