import { renameSync } from 'node:fs';
import { coverImage } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import { bookOf, bytesOf, eachDriver, sha256, Stage } from './stage';

const ODD_TITLE = 'Cien años: 100% "solos" <&>';
const books = [
  bookOf(ODD_TITLE, 700_000, {
    authors: ['García Márquez'],
    series: 'Macondo',
    seriesIndex: 2,
    cover: coverImage(),
  }),
  ...['Popular', 'Refused', 'Edited', 'Moved', 'Kept', 'Unsent'].map((title) => bookOf(title)),
];

eachDriver('uploads and the file_id cache', (driver) => {
  const stage = new Stage(books, { driver, env: { TELEGRAM_MESSAGES_PER_SECOND: '1000' } });

  it("uploads a book under its own name, with its cover and a caption in the reader's language", async () => {
    const ana = stage.telegram.user({ language_code: 'es' });
    await stage.settled(await stage.ask(ana, ODD_TITLE));
    expect(stage.received(ana)).toMatchObject([
      {
        name: expect.stringMatching(/^Cien años 100% solos +- García Márquez\.epub$/),
        sha256: sha256(bytesOf(ODD_TITLE, 700_000)),
        caption: `${ODD_TITLE}\nde García Márquez\nMacondo, libro 2`,
        hasThumbnail: true,
        uploaded: true,
      },
    ]);
  });

  it('uploads once for fifty readers who ask together, and counts the bytes saved', async () => {
    const before = (await stage.queue()).totals;
    const readers = Array.from({ length: 50 }, () => stage.telegram.user());
    await Promise.all(readers.map((reader) => stage.ask(reader, 'Popular')));
    await stage.idle();
    const documents = readers.flatMap((reader) => stage.received(reader));
    expect(documents.map((document) => document.sha256)).toEqual(Array(50).fill(sha256(bytesOf('Popular'))));
    expect(documents.filter(({ uploaded }) => uploaded)).toHaveLength(1);
    expect((await stage.queue()).totals).toMatchObject({
      sent: before.sent + 50,
      cacheHits: before.cacheHits + 49,
      bytesSaved: before.bytesSaved + 49 * 2000,
    });
  });

  it('uploads again, unnoticed, when Telegram refuses the id or an admin drops it', async () => {
    await stage.fetchOnce('Refused');
    stage.telegram.forgetFileIds();
    const ana = stage.telegram.user();
    await stage.settled(await stage.ask(ana, 'Refused'));
    expect(stage.received(ana)).toMatchObject([{ uploaded: true }]);
    // A slow upload has a note, which is deleted afterwards.
    await expect.poll(() => ana.chat.messages).toHaveLength(1);
    expect((await stage.fetchOnce('Refused')).uploaded).toBe(false);

    await stage.product.call('DELETE', `/api/admin/books/${stage.id('Refused')}/file-ids`);
    expect((await stage.fetchOnce('Refused')).uploaded).toBe(true);
  });

  it('keeps the id through an edit that leaves bytes and title alone, and through no other', async () => {
    const number = stage.number('Edited');
    const afterScan = () => stage.product.scan().then(() => stage.fetchOnce('Edited'));
    await stage.fetchOnce('Edited');
    stage.library.edit(number, { tags: ['Read'] });
    expect((await afterScan()).uploaded).toBe(false);
    stage.library.setFormat(number, 'epub', bytesOf('Same size'));
    expect(await afterScan()).toMatchObject({ uploaded: true, sha256: sha256(bytesOf('Same size')) });
    stage.library.edit(number, { title: 'Retitled' });
    expect(await afterScan()).toMatchObject({ uploaded: true, name: expect.stringMatching(/^Retitled/) });
  });

  it('asks for the path again when the file has moved', async () => {
    const record = stage.moveFolder('Moved', 'Elsewhere');
    const ana = stage.telegram.user();
    const id = await stage.ask(ana, 'Moved');
    const latest = () => stage.product.get<any>(`/api/admin/deliveries?readerId=${ana.id}`);
    await expect.poll(async () => (await latest()).items[0].detail).toMatch(/missing/);
    await stage.pause(true);
    await record();
    await stage.pause(false);
    await stage.settled(id);
    expect(stage.received(ana)).toMatchObject([{ sha256: sha256(bytesOf('Moved')) }]);
  });

  it('sends cached books while the library is offline, and says why it cannot send others', async () => {
    await stage.fetchOnce('Kept');
    const { root } = stage.library;
    renameSync(root, `${root}.away`);
    expect((await stage.product.scan()).libraries).toMatchObject([{ state: 'offline' }]);
    expect((await stage.fetchOnce('Kept')).uploaded).toBe(false);

    const ana = stage.telegram.user();
    const id = await stage.ask(ana, 'Unsent');
    const { text } = await ana.chat.waitFor(/“Unsent” could not be sent because the library is offline/);
    expect(await stage.delivery(id)).toMatchObject({ status: 'failed', reason: text });
    renameSync(`${root}.away`, root);
    await stage.product.scan();
  });

  it("never uses another bot's ids", async () => {
    await stage.product.stop();
    stage.telegram.replaceBot();
    await stage.product.start();
    const ana = stage.telegram.user();
    await stage.settled(await stage.ask(ana, 'Kept'));
    expect(stage.sends(ana).map(({ status }) => status)).toEqual([200]);
  });
});

describe('cached books in inline mode', () => {
  const stage = new Stage([bookOf('Emma')]);

  it('does not answer again when Telegram says to wait', async () => {
    await stage.fetchOnce('Emma');
    const { telegram, product } = stage;
    telegram.inject({ method: 'answerInlineQuery', retryAfter: 5 });
    telegram.push({ inline_query: { id: 'q', from: telegram.user().profile, query: 'emma', offset: '' } });
    await product.waitForLog(/Could not handle update/);
    expect(telegram.callsTo('answerInlineQuery')).toMatchObject([
      { status: 429, params: { results: [{ type: 'document' }] } },
    ]);
  });
});
