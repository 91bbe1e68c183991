import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { signInitData } from '../../src';
import { launchFragment, THEMES } from '../../src/browser';
import { DUNE_EPUB, DUNE_PDF, noChromium, useLibrary } from './library';

const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

describe.skipIf(noChromium)('the Mini App in Telegram', () => {
  const world = useLibrary();
  const openBook = async (q: string) => world.openInTelegram(`/books/${await world.idOf(q)}`);

  it('goes from typing to the file in the chat, and sends it again from the history', async () => {
    const { page, client, reader } = await world.openInTelegram();
    await page.getByRole('searchbox').pressSequentially('dune');
    // Until the whole word is answered, a row can turn into another book under the pointer.
    await page.locator('mark', { hasText: 'Dune' }).first().waitFor();
    await page
      .getByRole('link', { name: /^Dune Frank Herbert/ })
      .first()
      .click();
    await expect.poll(() => client.mainButton).toBe('Send EPUB to my chat');
    expect(page.url()).not.toContain('tgWebAppData');

    let release!: () => void;
    world.telegram.inject({
      method: 'sendDocument',
      hold: new Promise<void>((resolve) => (release = resolve)),
    });
    await client.send('main_button_pressed');
    await expect.poll(() => client.last('setup_main_button')).toMatchObject({ is_progress_visible: true });
    release();
    await expect.poll(() => client.mainButton).toBe('Sent. Open the chat');
    expect(reader.chat.documents).toMatchObject([{ sha256: sha256(DUNE_EPUB) }]);
    await expect
      .poll(() => client.last('trigger_haptic_feedback'))
      .toMatchObject({ notification_type: 'success' });

    await client.send('back_button_pressed');
    await expect.poll(() => client.mainButton).toBeNull();
    await page.getByRole('link', { name: 'My shelf' }).click();
    await page.getByRole('link', { name: 'History' }).click();
    await page.getByRole('button', { name: 'Send Dune again' }).click();
    await reader.chat.waitForDocument(2);
    await page.getByText('It’s in your chat').waitFor();
  });

  it('offers the preferred format, and speaks the chosen language', async () => {
    const { page, client, reader } = await world.openInTelegram('/settings', { language_code: 'es' });
    await page.getByLabel('Formato preferido').selectOption('pdf');
    await page.getByLabel('Idioma').selectOption('en');
    await page.getByRole('heading', { name: 'Settings' }).waitFor();

    await page.goto(`/books/${await world.idOf('dune')}`);
    await expect.poll(() => client.mainButton).toBe('Send PDF to my chat');
    await client.send('main_button_pressed');
    await expect.poll(() => reader.chat.documents).toMatchObject([{ sha256: sha256(DUNE_PDF) }]);
  });

  it('asks for write access before a first send, and sends nothing without it', async () => {
    const reader = world.telegram.user();
    const visitor = await world.arrive();
    const { page } = visitor;
    const withoutLeave = signInitData(world.telegram.token, reader.profile);
    const client = await visitor.openInTelegram(withoutLeave, `/books/${await world.idOf('soledad')}`);
    const asked = () => client.calls.filter(({ method }) => method === 'web_app_request_write_access').length;
    for (const [turn, status] of ['cancelled', 'allowed'].entries()) {
      await expect.poll(() => client.mainButton).toBe('Send EPUB to my chat');
      await client.send('main_button_pressed');
      await expect.poll(asked).toBe(turn + 1);
      expect(reader.chat.documents).toEqual([]);
      await client.send('write_access_requested', { status });
      if (status === 'cancelled') await page.getByRole('alert').getByText('needs your permission').waitFor();
    }
    await expect.poll(() => client.mainButton).toBe('Sent. Open the chat');
    await client.send('main_button_pressed');
    await expect.poll(() => client.last('close')).toBeDefined();
    expect(reader.chat.documents).toHaveLength(1);
  });

  it('sends from a button in the page when the launch address is opened outside Telegram', async () => {
    const reader = world.telegram.user();
    const { page } = await world.arrive();
    await page.goto(`/books/${await world.idOf('dune')}${launchFragment(reader.initData())}`);
    await page.getByRole('button', { name: 'Send EPUB to my chat' }).click();
    await reader.chat.waitForDocument();
  });

  it('says why a book was not delivered', async () => {
    const { page, client, reader } = await openBook('atlas');
    await expect.poll(() => client.mainButton).toBe('Send PDF to my chat');
    await client.send('main_button_pressed');
    await page.getByRole('alert').getByText('The book was not delivered').waitFor();
    await expect.poll(() => client.mainButton).toBe('Send PDF to my chat');
    expect(reader.chat.documents).toEqual([]);
  });

  it('says when the day’s quota is used up', async () => {
    const { page, client, reader } = await openBook('soledad');
    await world.product.call('PUT', `/api/admin/readers/${reader.id}`, { body: { dailyQuota: 1 } });
    await world.product.call('POST', '/api/deliveries', {
      as: reader,
      body: { bookId: await world.idOf('dune') },
    });
    await expect.poll(() => client.mainButton).toBeTruthy();
    await client.send('main_button_pressed');
    await page.getByRole('alert').getByText('That’s all for now').waitFor();
  });

  it('sends a whole series in order, after saying how much that is', async () => {
    const { page, reader } = await openBook('messiah');
    await page.getByRole('button', { name: 'Send the whole series' }).click();
    await page.getByRole('dialog').getByText('3 books').waitFor();
    await page.getByRole('dialog').getByRole('button', { name: 'Send to chat' }).click();
    await reader.chat.waitForDocument(3);
    expect(reader.chat.documents.map(({ name }) => /Dune Messiah|Children|Dune/.exec(name)?.[0])).toEqual([
      'Dune',
      'Dune Messiah',
      'Children',
    ]);
  });

  it('keeps a favorite, and shares and downloads through the client', async () => {
    const { page, client, reader } = await openBook('dune');
    await page.getByRole('button', { name: 'Share' }).click();
    const link = `https://t.me/${world.telegram.bot.username}?start=book_${await world.idOf('dune')}`;
    await expect.poll(() => client.last('open_tg_link')?.path_full).toContain(encodeURIComponent(link));

    await page.getByRole('button', { name: 'Download' }).click();
    await expect.poll(() => client.last('open_link')).toBeTruthy();
    const download = await fetch(String(client.last('open_link')?.url));
    expect(Buffer.from(await download.arrayBuffer())).toEqual(DUNE_EPUB);

    await page.getByRole('button', { name: 'Favorite' }).click();
    await expect
      .poll(() => world.product.get('/api/favorites', reader))
      .toMatchObject({ items: [{ title: 'Dune' }] });
    await client.send('back_button_pressed');
    await page.getByRole('region', { name: 'Your favorites' }).getByText('Dune').waitFor();
  });

  it('opens the book of a startapp link, from which back leads home', async () => {
    const visitor = await world.arrive();
    const startParam = `book_${await world.idOf('soledad')}`;
    const { profile } = world.telegram.user();
    const client = await visitor.openInTelegram(signInitData(world.telegram.token, profile, { startParam }));
    await visitor.page.getByRole('heading', { name: 'Cien años de soledad' }).waitFor();
    await expect.poll(() => client.last('setup_back_button')).toEqual({ is_visible: true });

    await client.send('back_button_pressed');
    await visitor.page.getByRole('heading', { name: 'New arrivals' }).waitFor();
    await expect.poll(() => client.last('setup_back_button')).toEqual({ is_visible: false });
  });

  it('follows the theme and the safe areas as they change', async () => {
    const { page, client, visitor } = await world.openInTelegram();
    await visitor.settle();
    const field = page.getByRole('searchbox');
    const { y } = (await field.boundingBox())!;
    await client.send('theme_changed', { theme_params: THEMES.dark });
    await client.send('safe_area_changed', { top: 30, bottom: 20, left: 0, right: 0 });
    await client.send('content_safe_area_changed', { top: 40, bottom: 0, left: 0, right: 0 });

    await expect
      .poll(() => page.evaluate('getComputedStyle(document.documentElement).backgroundColor'))
      .toBe('rgb(23, 33, 43)');
    await expect.poll(async () => (await field.boundingBox())!.y).toBe(y + 70);
    await expect.poll(() => client.last('ready')).toBeDefined();
  });

  it('works framed by the web client, with no cookies and no storage', async () => {
    const { page, faults } = await world.arrive();
    const reader = world.telegram.user();
    const source = `${world.product.url}/books/${await world.idOf('dune')}${launchFragment(reader.initData())}`;
    await page.context().grantPermissions(['local-network-access']);
    await page.addInitScript(`for (const area of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, area, { get() { throw new DOMException('Denied', 'SecurityError'); } })`);
    // The test answers for the web client's page; nothing goes to that host.
    await page.route('https://web.telegram.org/**', (route) =>
      route.fulfill({
        contentType: 'text/html',
        body: `<iframe src="${source}"></iframe><script>
          onmessage = ({ data, source }) => {
            if (JSON.parse(data).eventData?.text !== 'Send EPUB to my chat') return;
            source.postMessage(JSON.stringify({ eventType: 'main_button_pressed' }), '*');
          };
        </script>`,
      }),
    );
    await page.goto('https://web.telegram.org/k/');
    await reader.chat.waitForDocument();
    expect(await page.context().cookies()).toEqual([]);
    expect(faults.splice(0)).toEqual(['Requested https://web.telegram.org/k/']);
  });
});
