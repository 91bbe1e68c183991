import { randomBytes } from 'node:crypto';
import type { BookPage } from '@anaquel/contracts';
import { type CalibreBook, CalibreLibrary, pdf, tempFolder, zip } from '@anaquel/fixtures';
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { FakeTelegram, startProduct } from '../../src';
import { launchChromium, SLOW_4G, slowDown, Visitor } from '../../src/browser';
import { percentiles, printTable } from '../measure';

const LOADS = 3;
const TURNS = 12;
/** The engine ignores a turn for 100 ms after the last, and nobody reads faster. */
const READING_MS = 400;

/** Runs in the page. Each probe gives the time of the first frame that shows what it waits for. */
const PROBES = `
  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  window.firstPage = new Promise((done) =>
    new MutationObserver((_, observer) => document.querySelector('.reader-foot') && (observer.disconnect(), done(nextFrame())))
      .observe(document, { subtree: true, childList: true }));
  addEventListener('keydown', ({ timeStamp }) => {
    window.turned = new Promise((done) =>
      document.querySelector('foliate-paginator').addEventListener('relocate', () => done(nextFrame()), { once: true }),
    ).then((painted) => painted - timeStamp);
  }, true);`;

/** 40 chapters of 5,000 words, with a stylesheet, and this many pictures of about 0.5 MB spread over them. */
async function novel(pictures: number): Promise<Buffer> {
  const raw = { width: 410, height: 410, channels: 3 } as const;
  const picture = await sharp(randomBytes(410 * 410 * 3), { raw })
    .png()
    .toBuffer();
  const words = Array.from({ length: 3000 }, (_, index) => (index * 7919).toString(36).replace(/\d/g, 'e'));
  const word = (): string | undefined => words[Math.floor(Math.random() ** 3 * words.length)];
  const names = Array.from({ length: pictures }, (_, index) => `${index}.png`);
  const chapters = Array.from({ length: 40 }, (_, chapter): [string, string] => {
    const paragraphs = Array.from(
      { length: 50 },
      () => `<p>${Array.from({ length: 100 }, word).join(' ')}</p>`,
    );
    const own = names.filter((_, index) => index % 40 === chapter);
    own.forEach((name, index) => paragraphs.splice(8 * (index + 1), 0, `<img src="${name}" alt=""/>`));
    return [
      `${chapter}.xhtml`,
      `<html><head><link rel="stylesheet" href="book.css"/></head><body>${paragraphs.join('')}</body></html>`,
    ];
  });
  return zip({
    mimetype: 'application/epub+zip',
    'book.opf': `<package><manifest>${chapters.map(([name]) => `<item id="${name}" href="${name}"/>`).join('')}</manifest>
      <spine>${chapters.map(([name]) => `<itemref idref="${name}"/>`).join('')}</spine></package>`,
    'book.css': 'p { margin: 0; text-indent: 1em; text-align: justify }',
    ...Object.fromEntries(chapters),
    ...Object.fromEntries(names.map((name) => [name, picture])),
  });
}

async function timeTurns(page: Page): Promise<number[]> {
  const samples = [];
  for (let turn = 0; turn < TURNS; turn++) {
    await page.waitForTimeout(READING_MS);
    await page.keyboard.press('ArrowRight');
    samples.push(await page.evaluate<number>('turned'));
  }
  return samples;
}

export async function run(): Promise<void> {
  const folder = tempFolder();
  const books: CalibreBook[] = [
    { title: 'EPUB, 1 MB', formats: { epub: await novel(1) } },
    { title: 'EPUB, 100 MB', formats: { epub: await novel(200) } },
    { title: 'PDF, 100 MB', formats: { pdf: pdf({ padding: 100_000_000 }) } },
  ];
  const libraries = [CalibreLibrary.create(folder.path, books).root];
  const telegram = await FakeTelegram.start();
  const product = await startProduct({ libraries, telegram, env: { ACCESS: 'public' }, scanned: true });
  const browser = await launchChromium();
  try {
    const rows = [];
    for (const { id, title } of (await product.get<BookPage>('/api/books?sort=title')).items) {
      const samples = { first: [] as number[], later: [] as number[], turn: [] as number[] };
      for (let round = 0; round < LOADS; round++) {
        const visitor = await Visitor.arrive(browser, product);
        const { page } = visitor;
        await page.addInitScript(PROBES);
        await slowDown(page);
        await visitor.openInTelegram(telegram.user().initData(), `/books/${id}/read`);
        samples.first.push(await page.evaluate<number>('firstPage'));
        await page.goto('about:blank');
        await page.goto(`/books/${id}/read`);
        samples.later.push(await page.evaluate<number>('firstPage'));
        if (round === 0 && title.startsWith('EPUB')) samples.turn = await timeTurns(page);
        await visitor.leave();
      }
      const median = (times: number[]): number | string =>
        times.length > 0 ? Math.round(percentiles(times).p50) : '';
      rows.push({
        book: title,
        'first page, first time': median(samples.first),
        'first page, later': median(samples.later),
        'page turn': median(samples.turn),
      });
    }
    printTable(
      `From Read in the chat, on slow 4G (${SLOW_4G.latency} ms a request) and a slower CPU: median ms`,
      rows,
    );
  } finally {
    await browser.close();
    await product.close();
    await telegram.close();
    folder.remove();
  }
}
