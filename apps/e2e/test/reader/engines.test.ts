import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CalibreLibrary, eventually, findChromium, tempFolder } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { FakeTelegram, type Product, startProduct } from '../../src';
import {
  type BrowserWindow,
  hasWebKit,
  launchChromium,
  launchFragment,
  launchWebKit,
} from '../../src/browser';
import { BOOKS, hostileBook, ON_SCREEN, SECTION } from './books';

const folder = tempFolder();
const reached: string[] = [];
const otherHost = createServer((request, response) => response.end(void reached.push(request.url!)));
otherHost.on('connection', () => reached.push('a connection'));
let [telegram, product, other] = [] as unknown as [FakeTelegram, Product, string];

beforeAll(async () => {
  await once(otherHost.listen(0, '127.0.0.1'), 'listening');
  other = `http://127.0.0.1:${(otherHost.address() as AddressInfo).port}`;
  const library = CalibreLibrary.create(folder.path, [
    ...BOOKS,
    { title: 'Hostile', formats: { epub: hostileBook(other) } },
  ]);
  telegram = await FakeTelegram.start();
  product = await startProduct({
    libraries: [library.root],
    telegram,
    env: { ACCESS: 'public' },
    scanned: true,
  });
});
afterAll(async () => {
  await product?.close();
  await telegram?.close();
  otherHost.close();
  folder.remove();
});

async function chromiumWindow(): Promise<BrowserWindow> {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 520, height: 760 } });
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    press: (key) => page.keyboard.press(key),
    type: (text) => page.keyboard.type(text),
    close: () => browser.close(),
  };
}

describe.each([
  ['Chromium', chromiumWindow, Boolean(findChromium())],
  ['WebKit', launchWebKit, hasWebKit()],
])('%s', (_, launch, isInstalled) => {
  const test = it.skipIf(!isInstalled);
  let window: BrowserWindow;
  beforeAll(async () => {
    if (isInstalled) window = await launch();
  });
  afterAll(() => window?.close());

  const until = <Value>(expression: string) =>
    eventually(() => window.evaluate<Value>(expression), expression);
  const shows = (text: string) => until(`document.body.innerText.includes(${JSON.stringify(text)})`);
  const named = (name: string) =>
    `[...(document.querySelector('dialog') ?? document).querySelectorAll('a, button')].find((control) => (control.getAttribute('aria-label') ?? control.textContent).includes('${name}'))`;
  let lastClick = { x: 0, y: 0 };
  /** Waits until the element, which may be in the book's frame, has stopped moving. */
  async function click(element: string) {
    const { x, y } = await until<{ x: number; y: number }>(`((element) => {
      if (!element || document.getAnimations().some(({ playState }) => playState === 'running')) return null;
      const frame = element.ownerDocument.defaultView.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };
      const { x, y, width, height } = element.getClientRects()[0];
      return { x: frame.x + x + width / 2, y: frame.y + y + height / 2 };
    })(${element})`);
    // A second click on the same spot would be ignored as half of a double click.
    await window.click(x + (Math.hypot(x - lastClick.x, y - lastClick.y) < 3 ? 4 : 0), y);
    lastClick = { x, y };
  }
  async function visit(path: string) {
    const reader = telegram.user();
    await window.open('about:blank');
    await window.open(product.url + path + launchFragment(reader.initData()));
    return reader;
  }
  async function read(title: string) {
    const { id } = (await product.get<any>(`/api/books?q=${title}`)).items[0];
    const reader = await visit(`/books/${id}/read`);
    await until("Boolean(document.querySelector('.reader-foot'))");
    return { saved: () => product.get<any>(`/api/books/${id}/reading`, reader) };
  }
  async function use(control: string) {
    await until("!document.querySelector('dialog')");
    if (await window.evaluate("document.querySelector('.reader').dataset.bars === 'false'"))
      await click("document.querySelector('.reader-head')");
    await click(named(control));
  }

  test('searches the library, keeps a favorite, browses, and opens a book from its page', async () => {
    const reader = await visit('/');
    await click("document.querySelector('input[type=search]')");
    await window.type('tides');
    await click(
      "[...document.querySelectorAll('.book-row')].find((row) => row.textContent.includes('Tides') && !document.body.innerText.includes('Strips'))",
    );
    await click(named('Favorite'));
    await eventually(
      async () => (await product.get<any>('/api/favorites', reader)).items.length,
      'the favorite',
    );
    await click(`document.querySelector('a[href$="/read"]')`);
    await until(`${ON_SCREEN}.includes('Ebb')`);
    for (const [path, text] of [
      ['/shelf/history', 'Tides'],
      ['/authors', 'Series'],
      ['/settings', 'Language'],
    ] as const) {
      await window.open(product.url + path);
      await shows(text);
    }
  });

  test('turns by tap and key, shows a note in place, jumps and returns, and opens where it was left', async () => {
    const { saved } = await read('Tides');
    await click(`${SECTION}.querySelector('a')`);
    await shows('Signs are seldom wrong.');
    await click(named('Close'));
    await until("!document.querySelector('dialog')");
    await window.click(480, 400);
    await until(`!${ON_SCREEN}.includes('Ebb')`);
    await window.press('ArrowLeft');
    await until(`${ON_SCREEN}.includes('Ebb')`);

    await use('Contents');
    await click(named('Chapter 3'));
    await until(`${ON_SCREEN}.includes('Flood')`);
    await click(named('Back to'));
    await until(`${ON_SCREEN}.includes('Ebb')`);

    await use('Search this book');
    await until("document.activeElement.type === 'search'");
    await window.type('cafe stood');
    await click(named('A Café stood'));
    const left = await until<string[]>(
      `${ON_SCREEN}.includes('A') && !${ON_SCREEN}.includes('Ebb') && ${ON_SCREEN}`,
    );
    await eventually(async () => (await saved()).place?.section === 1, 'the place to be saved');
    await window.open(await window.evaluate('location.href'));
    await until(`${ON_SCREEN}.join() === '${left.join()}'`);
  });

  test.for(['Strips', 'Album', 'Report', 'Fable', 'Blank'])('reads %s to its end', async (title) => {
    const { saved } = await read(title);
    if (title === 'Report') {
      const middle = "document.querySelector('canvas').getContext('2d').getImageData(50, 50, 1, 1).data";
      await until(`${middle}[0] > 190 && ${middle}[1] === 0`);
    }
    await eventually(async () => {
      await window.press('ArrowRight');
      return window.evaluate("document.querySelector('dialog')?.innerText.includes('The end')");
    }, 'the end');
    await eventually(async () => (await saved()).status === 'read', 'the book to count as read');
  });

  test('runs no script of a book, and lets nothing in it reach another host or the app', async () => {
    await read('Hostile');
    for (const id of ['script-link', 'ping', 'submit', 'svg-link']) {
      // The bars would cover the top of the page.
      if (await window.evaluate("document.querySelector('.reader').dataset.bars === 'true'"))
        await window.press('Escape');
      await click(`${SECTION}.getElementById('${id}')`);
    }
    expect(await window.evaluate(`${SECTION}.body.textContent`)).toContain('Harmless words');
    expect(await window.evaluate("getComputedStyle(document.querySelector('.reader-foot')).display")).toBe(
      'flex',
    );

    // The page's policy must hold by itself, should anything get past the cleaning.
    await window.evaluate(`((page) => {
      window.barred = [];
      page.addEventListener('securitypolicyviolation', ({ blockedURI }) => barred.push(blockedURI));
      const add = (name, fields) => page.body.append(Object.assign(page.createElement(name), fields));
      add('script', { textContent: 'top.ran = 1' });
      add('script', { src: 'run.js' });
      add('img', { src: '${other}/late' });
      add('img', { src: '/favicon.svg' });
    })(${SECTION})`);
    await until("['inline', 'run.js', '127.0.0.1', 'favicon'].every((what) => barred.join().includes(what))");

    await use('Contents');
    await click(named('Chapter 2'));
    await until(`Boolean(${SECTION}?.querySelector('body > svg:only-child'))`);
    expect(await window.evaluate('Boolean(window.ran)')).toBe(false);
    expect(await window.evaluate('location.pathname')).toMatch(/\/read$/);
    expect(reached).toEqual([]);
  });
});
