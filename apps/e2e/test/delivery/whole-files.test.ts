import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { epub, fb2, mobi, pdf } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import { bookOf, bytesOf, sha256, Stage } from './stage';

const WHOLE = {
  epub: epub({ title: 'Halved', padding: 1500 }),
  pdf: pdf({ title: 'Halved' }),
  fb2: fb2({ title: 'Halved' }),
  mobi: mobi({ title: 'Halved' }),
};
const volume = (number: number) =>
  `The Clockmaker of the Northern Isles, Apprentice to the Harbour Guild, Volume ${number}`;
const books = [
  { title: 'Halved', formats: WHOLE },
  { title: 'Kobo', formats: { kepub: 'k' } },
  { title: 'Тихая гавань', authors: ['Анна'], formats: { fb2: 'f' } },
  ...['Edited', 'Shrunk', 'Empty', volume(1), volume(2)].map((title) => bookOf(title)),
];

describe('a file', () => {
  const stage = new Stage(books);
  const write = (title: string, format: string, bytes: Buffer | string) =>
    writeFileSync(stage.library.fileOf(stage.number(title), format), bytes);
  const download = (title: string, format = 'epub', as?: any) =>
    stage.product.call<any>('GET', `/api/books/${stage.id(title)}/files/${format}`, { as });
  const namesOf = async (title: string, format?: string) => {
    const header = (await download(title, format)).headers.get('content-disposition')!;
    return decodeURIComponent(/filename="(.*?)"/.exec(header)![1]!);
  };

  it('that is half copied reaches nobody, and arrives whole once it is mended', async () => {
    for (const [format, bytes] of Object.entries(WHOLE)) {
      write('Halved', format, bytes.subarray(0, 300));
      expect(await download('Halved', format), format).toMatchObject({ body: { code: 'file-unreadable' } });
    }
    const ana = stage.telegram.user();
    const id = await stage.ask(ana, 'Halved');
    await expect.poll(async () => (await stage.entryOf(ana))?.detail).toMatch(/cut off/);
    write('Halved', 'epub', WHOLE.epub);
    await stage.settled(id);
    expect(stage.received(ana)).toMatchObject([{ sha256: sha256(WHOLE.epub) }]);
  });

  it("is sent though its size is not Calibre's", async () => {
    const smaller = epub({ title: 'Shrunk' });
    write('Shrunk', 'epub', smaller);
    expect((await stage.fetchOnce('Shrunk')).sha256).toBe(sha256(smaller));
    expect((await stage.fetchOnce('Shrunk')).uploaded).toBe(false);
  });

  it('that is edited in place loses its file_id, in the chat and inline, with no scan', async () => {
    await stage.fetchOnce('Edited');
    write('Edited', 'epub', bytesOf('Second'));
    expect(await stage.fetchOnce('Edited')).toMatchObject({
      uploaded: true,
      sha256: sha256(bytesOf('Second')),
    });
    write('Edited', 'epub', bytesOf('Third!'));
    const { telegram } = stage;
    telegram.push({ inline_query: { id: 'q', from: telegram.user().profile, query: 'edited', offset: '' } });
    await expect.poll(() => telegram.callsTo('answerInlineQuery')).toHaveLength(1);
    expect(telegram.callsTo('answerInlineQuery')[0]!.params.results).toMatchObject([{ type: 'article' }]);
  });

  it('that is empty is no download, and costs no quota', async () => {
    write('Empty', 'epub', '');
    const ana = await stage.readerWith({ dailyQuota: 1 });
    expect(await download('Empty', 'epub', ana)).toMatchObject({
      status: 404,
      body: { code: 'file-unreadable' },
    });
    expect((await download('Edited', 'epub', ana)).status).toBe(200);
  });

  it('has a name that tells it apart, which KOReader can read, and a link that ends in it', async () => {
    expect(await namesOf(volume(2))).toContain(volume(2));
    expect((await stage.fetchOnce(volume(1))).name).toContain('Volume 1');
    expect(await namesOf('Kobo', 'kepub')).toMatch(/^Kobo.*\.kepub\.epub$/);
    expect(await namesOf('Тихая гавань', 'fb2')).toBe('Тихая гавань - Анна.fb2');
    for (const [title, format] of [
      ['Тихая гавань', 'fb2'],
      [volume(2), 'epub'],
    ]) {
      const { body } = await stage.product.call<any>(
        'POST',
        `/api/books/${stage.id(title!)}/files/${format}/link`,
      );
      expect(body.url).toContain(`/${encodeURIComponent(body.fileName)}?`);
      expect((await stage.product.call('GET', body.url, { as: null })).status).toBe(200);
    }
  });

  it('keeps its file_id when the catalogue is rebuilt', async () => {
    await stage.product.stop();
    for (const end of ['', '-wal', '-shm'])
      rmSync(join(stage.product.dataDir, `catalog.db${end}`), { force: true });
    await stage.product.start();
    expect((await stage.fetchOnce('Halved')).uploaded).toBe(false);
  });
});
