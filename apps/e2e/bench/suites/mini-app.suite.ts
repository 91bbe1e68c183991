import type { Browser, Page } from 'playwright-core';
import { FakeTelegram, type Product, startProduct } from '../../src';
import {
  CPU_SLOWDOWN,
  launchChromium,
  scriptBytesBeforePaint,
  SLOW_4G,
  slowDown,
  until,
  Visitor,
} from '../../src/browser';
import type { Bench } from '../bench';
import { percentiles, printTable } from '../measure';

const LOADS = 3;
const TYPED = 'the history';
const SCROLLED_RESULTS = 5000;

/** Runs in the page. Each probe gives the time of the first frame that shows what it waits for. */
const PROBES = `
  window.nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  window.paintWhen = (test) => new Promise((done) => {
    const observer = new MutationObserver(() => test() && (observer.disconnect(), done(nextFrame())));
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  window.shelves = paintWhen(() => document.querySelector('.shelf-book'));
  addEventListener('input', ({ timeStamp }) => {
    const answered = paintWhen(() => document.querySelector('.paged-list[aria-busy=false]') && lastAnswer() > timeStamp);
    window.keystroke = Promise.all([nextFrame(), answered]).then(([letter, rows]) =>
      ({ letter: letter - timeStamp, rows: rows - timeStamp, render: rows - lastAnswer() }));
  }, true);
  window.lastAnswer = () =>
    performance.getEntriesByType('resource').findLast(({ name }) => name.includes('/api/books?'))?.responseEnd;`;

async function throttled(browser: Browser, product: Product): Promise<Visitor> {
  const visitor = await Visitor.arrive(browser, product);
  await visitor.page.addInitScript(PROBES);
  await slowDown(visitor.page);
  return visitor;
}

async function typeWords(page: Page): Promise<Record<'letter' | 'rows' | 'render', number>[]> {
  await page.getByRole('searchbox').click();
  await page.locator('.book-row').first().waitFor();
  const samples = [];
  for (const letter of TYPED) {
    await page.keyboard.type(letter);
    samples.push(await page.evaluate<Record<'letter' | 'rows' | 'render', number>>('keystroke'));
  }
  return samples;
}

async function nodesAfterScrolling({ page }: Visitor, results: number): Promise<number> {
  const last = "document.querySelector('.rows li:last-child')";
  for (let reached = 0; reached < results; reached = await page.evaluate<number>(`+${last}.ariaPosInSet`)) {
    await until(page, `(scrollTo(0, document.body.scrollHeight), ${last}?.ariaPosInSet > ${reached})`);
  }
  return page.locator('*').count();
}

export async function run(bench: Bench): Promise<void> {
  const telegram = await FakeTelegram.start();
  const reader = telegram.user();
  const [library, dataDir] = [await bench.library(), await bench.indexedData()];
  const product = await startProduct({
    libraries: [library],
    dataDir,
    telegram,
    admins: [reader],
    scanned: true,
  });
  const browser = await launchChromium();
  try {
    const loads = [];
    const keys = [];
    for (let round = 0; round < LOADS; round++) {
      const visitor = await throttled(browser, product);
      const { page } = visitor;
      await visitor.openInTelegram(reader.initData());
      const cold = await page.evaluate<number>('shelves');
      const bytes = await scriptBytesBeforePaint(page);
      await page.goto('about:blank');
      await page.goto('/');
      loads.push({ cold, bytes, warm: await page.evaluate<number>('shelves') });
      if (round === 0) keys.push(...(await typeWords(page)));
      await visitor.leave();
    }

    const scroller = await Visitor.arrive(browser, product);
    await scroller.openInTelegram(reader.initData(), '/search');
    const results = Math.min(SCROLLED_RESULTS, Math.floor(bench.books / 2));
    const nodes = await nodesAfterScrolling(scroller, results);

    const row = (measure: string, samples: number[]): Record<string, string | number> => {
      const { p50, max } = percentiles(samples);
      return { measure, median: Math.round(p50), worst: Math.round(max) };
    };
    printTable(
      `Mini App at 360 px, on slow 4G (${SLOW_4G.latency} ms a request) and a ${CPU_SLOWDOWN}× slower CPU`,
      [
        row(
          'Gzipped script before first paint, bytes',
          loads.map(({ bytes }) => bytes),
        ),
        row(
          'First visit to shelves on screen, ms',
          loads.map(({ cold }) => cold),
        ),
        row(
          'Later visit to shelves on screen, ms',
          loads.map(({ warm }) => warm),
        ),
        row(
          'Keystroke to its letter painted, ms',
          keys.map(({ letter }) => letter),
        ),
        row(
          'Keystroke to its results painted, ms',
          keys.map(({ rows }) => rows),
        ),
        row(
          'Of which, after the answer arrived, ms',
          keys.map(({ render }) => render),
        ),
        row(`Elements after ${results} results`, [nodes]),
      ],
    );
  } finally {
    await browser.close();
    await product.close();
    await telegram.close();
  }
}
