import { describe, expect, it } from 'vitest';
import { noChromium, useLibrary } from './library';

const lost = { authors: ['Nobody'], series: 'Lost Books', formats: { epub: 1234 } };
const books = [
  { title: 'Slow Boat' },
  { title: 'Quick Step' },
  { title: 'Plain Words', formats: { txt: 'Chapter 1\n\nIt was a plain day.' } },
  {
    title: 'Broken Tale',
    formats: { mobi: Buffer.concat([Buffer.alloc(60), Buffer.from('BOOKMOBI'), Buffer.alloc(400)]) },
  },
  { ...lost, title: 'Lost One', seriesIndex: 1 },
  { ...lost, title: 'Lost Two', seriesIndex: 2 },
];

describe.skipIf(noChromium)('a reader’s requests in the Mini App', () => {
  const world = useLibrary({ ACCESS: 'public' }, books);
  const openBook = async (q: string) => world.openInTelegram(`/books/${await world.idOf(q)}`);

  it('follow the reader to other pages and back, so that a slow send is not offered again', async () => {
    const { page, client, reader } = await openBook('slow');
    let release!: () => void;
    world.telegram.inject({
      method: 'sendDocument',
      hold: new Promise<void>((resolve) => (release = resolve)),
    });
    await expect.poll(() => client.mainButton).toBe('Send EPUB to my chat');
    await client.send('main_button_pressed');
    await expect.poll(() => world.product.get('/api/deliveries', reader)).toMatchObject({ items: [{}] });

    await client.send('back_button_pressed');
    await page.getByRole('complementary').getByText('Slow Boat').click();
    await page.getByRole('list', { name: 'Books you asked for' }).getByText('Slow Boat').click();
    await page.reload();
    await expect.poll(() => client.mainButton).toBe('Sending…');
    release();
    await expect.poll(() => client.mainButton).toBe('Sent. Open the chat');
    expect(reader.chat.documents).toHaveLength(1);
  });

  it('say that a series failed, and why, until that is put away', async () => {
    const { page, client } = await openBook('lost+one');
    await page.getByRole('button', { name: 'Send the whole series' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Send to chat' }).click();
    const bar = page.getByRole('complementary');
    await bar.getByText('2 books were not delivered').click();
    const causes = page.getByRole('list', { name: 'Books you asked for' }).getByText('its file is missing');
    await expect.poll(() => causes.count()).toBe(2);

    await client.send('back_button_pressed');
    await bar.getByRole('button', { name: 'Close' }).click();
    await bar.waitFor({ state: 'detached' });
  });

  it('say why a book waits', async () => {
    await world.product.call('PATCH', '/api/admin/queue', { body: { paused: true } });
    const { page, client } = await openBook('quick');
    await expect.poll(() => client.mainButton).toBe('Send EPUB to my chat');
    await client.send('main_button_pressed');
    await expect.poll(() => client.mainButton).toBe('Waiting to be sent');
    await page.getByText(/paused/).waitFor();
    await world.product.call('PATCH', '/api/admin/queue', { body: { paused: false } });
    await page.getByText('It’s in your chat').waitFor();
  });

  it('can be for a format that is made when asked for', async () => {
    const { page, client, reader } = await openBook('plain');
    await page.getByRole('radio', { name: 'EPUB', exact: true }).check();
    await expect.poll(() => client.mainButton).toBe('Send EPUB to my chat');
    await client.send('main_button_pressed');
    await expect
      .poll(() => reader.chat.documents)
      .toMatchObject([{ name: expect.stringMatching(/\.epub$/) }]);
  });

  it('give the reason when that fails, and still offer the original', async () => {
    const { page, client } = await openBook('broken');
    await page.getByRole('radio', { name: 'EPUB', exact: true }).check();
    await page.getByRole('button', { name: 'Download' }).click();
    await page.getByRole('alert').getByText('Broken Tale').waitFor();
    await page.getByRole('radio', { name: /^MOBI/ }).check();
    await expect.poll(() => client.mainButton).toBe('Send MOBI to my chat');
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });
});
