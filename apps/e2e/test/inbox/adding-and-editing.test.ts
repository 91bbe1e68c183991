import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { coverImage, epub, pdf, tempFolder } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';

const home = useHousehold([{ title: 'Emma' }]);

async function sendBytes(method: string, path: string, bytes: Buffer, as?: FakeUser) {
  const headers = { 'content-type': 'application/octet-stream' };
  const answer = await home.product.fetch(path, { method, as, headers, body: new Uint8Array(bytes) });
  return { status: answer.status, body: (await answer.json()) as any };
}
const upload = (name: string, bytes: Buffer, as?: FakeUser) =>
  sendBytes('POST', `/api/inbox?name=${encodeURIComponent(name)}`, bytes, as);
const edit = (id: string, body: object, as?: FakeUser) =>
  home.product.call<any>('PATCH', `/api/inbox/${id}`, { body, as });
const statusOf = async (id: string, as?: FakeUser) =>
  (await home.product.call('GET', `/api/books/${id}`, { as })).status;

describe('in the chat', () => {
  it('takes 50 files at once, and answers with one summary that names each refusal', async () => {
    const ana = await home.reader({ mayAddBooks: true });
    const books = Array.from({ length: 46 }, (_, index) => epub({ title: `Ledger ${index}` }));
    books.forEach((bytes, index) => ana.sendDocument({ name: `${index}.epub`, bytes }));
    ana.sendDocument({ name: 'again.epub', bytes: books[0]! });
    ana.sendDocument({ name: '<b>film.mp4', bytes: Buffer.from('film') });
    ana.sendDocument({ name: 'cut.epub', bytes: books[1]!.subarray(0, 200) });
    ana.sendDocument({ name: 'atlas.pdf', bytes: pdf({}), size: 21_000_000 });

    expect((await ana.chat.waitFor('46 of 50')).text.split('\n\n')).toEqual([
      'Files added to the library: 46 of 50',
      'Empty or damaged\n• cut.epub',
      'Already in the library\n• again.epub',
      'Not a book in a known format\n• <b>film.mp4',
      'Larger than 20 MB\n• atlas.pdf',
    ]);
    expect(ana.chat.transcript()).not.toMatch(/skipped|Added “/);
    expect((await home.product.get<any>('/api/books?library=inbox&limit=100')).items).toHaveLength(46);
  });

  it('names a file by its caption only if it has no title, and the caption is a name', async () => {
    const send = async (name: string, bytes: Buffer, caption: string) =>
      (await home.owner.replyTo(home.owner.sendDocument({ name, bytes, caption }))).text;
    expect(await send('scan_0043.pdf', pdf({ padding: 1 }), 'Bees - A Guide – Marta Olmo\nEnjoy!')).toContain(
      '“Bees - A Guide”',
    );
    expect(await home.product.get(`/api/books/${await home.bookId('bees')}`)).toMatchObject({
      authors: [{ name: 'Marta Olmo' }],
    });
    expect(await send('Wasps.pdf', pdf({ padding: 2 }), 'here you go')).toContain('“Wasps”');
    expect(await send('a.epub', epub({ title: 'Ants' }), 'Moths - Nobody')).toContain('“Ants”');
  });
});

describe('over HTTP', () => {
  it('refuses a file with its reason, and keeps nothing of it', async () => {
    const codeOf = async (answer: ReturnType<typeof upload>) => (await answer).body.code;
    expect(await codeOf(upload('a.epub', epub({}), await home.reader()))).toBe('not-allowed');
    expect(await codeOf(upload('a.exe', Buffer.from('MZ')))).toBe('not-a-book');
    expect(await codeOf(upload('a.txt', Buffer.alloc(0)))).toBe('damaged');
    const { book } = (await upload('Large.txt', Buffer.alloc(3_000_000, 'words '))).body;
    const setCover = (bytes: Buffer) => sendBytes('PUT', `/api/inbox/${book.id}/cover`, bytes);
    expect(await codeOf(setCover(Buffer.from('no picture')))).toBe('not-a-picture');
    expect(await codeOf(setCover(Buffer.alloc(20_000_001)))).toBe('too-large');
    expect((await sendBytes('PATCH', '/api/me', Buffer.from('{}'))).status).toBe(415);
    expect(readdirSync(join(home.product.dataDir, 'inbox-staging'))).toEqual([]);
  });

  it('lets a reader change only their own books, and never who sees them', async () => {
    const [ana, ben] = [await home.reader({ mayAddBooks: true }), await home.reader({ mayAddBooks: true })];
    const child = await home.reader({ scope: { barredTags: ['Adult'] } });
    const bytes = epub({ title: 'Noir', tags: ['Crime'] });
    const { id } = (await upload('noir.epub', bytes, ana)).body.book;
    const fan = await home.reader({ scope: { allowedTags: ['Crime'] } });
    await edit(id, { tags: ['Adult'] });
    expect([await statusOf(id, child), await statusOf(id, fan)]).toEqual([404, 404]);

    expect((await edit(id, { title: 'Mine' }, ben)).body.code).toBe('not-yours');
    expect((await edit(id, { tags: [] }, ana)).body.code).toBe('tags-admins-only');
    expect((await edit(id, { title: 'Bunny' }, ana)).status).toBe(200);
    expect(await statusOf(id, child)).toBe(404);
    await home.product.call('DELETE', `/api/inbox/${id}`, { as: ana });
    expect(await statusOf(id)).toBe(404);
    expect((await upload('other.epub', bytes, ana)).body.book).toEqual({ id, title: 'Noir' });
    expect(await statusOf(id, child)).toBe(404);
    await edit(id, { tags: [] });
    expect(await statusOf(id, child)).toBe(200);

    const state = new Database(join(home.product.dataDir, 'state.db'), { readonly: true });
    onTestFinished(() => void state.close());
    const added = () => state.prepare('SELECT 1 FROM inbox_adders WHERE readerId = ?').all(ana.id);
    expect(added()).toHaveLength(1);
    await ana.tapData(
      (await ana.ask('/forget')).buttons.flat()[0]!.callback_data!,
      ana.chat.messages.at(-1)!,
    );
    await expect.poll(added).toEqual([]);
  });

  it('keeps edits through a rescan, a rebuilt catalogue and a backup', async () => {
    const { product } = home;
    const bytes = epub({ title: 'draft7', authors: ['Typist'], tags: ['Old'], language: 'en' });
    const { id } = (await upload('draft.epub', bytes)).body.book;
    await Promise.all([
      edit(id, { title: 'Nets & <Knots>', authors: ['Marta Olmo', 'Li Wei'], tags: [] }),
      edit(id, { series: { name: 'Harbour', index: 2.5 }, language: 'pt-BR' }),
      sendBytes('PUT', `/api/inbox/${id}/cover`, coverImage({})),
    ]);
    const expectEdits = async () => {
      await product.scan();
      expect(await product.get(`/api/books/${id}`)).toMatchObject({
        title: 'Nets & <Knots>',
        authors: [{ name: 'Marta Olmo' }, { name: 'Li Wei' }],
        series: { name: 'Harbour', index: 2.5 },
        tags: [],
        language: 'pt-BR',
      });
      expect((await product.fetch(`/api/books/${id}/cover`)).status).toBe(200);
      const file = await product.fetch(`/api/books/${id}/files/epub`);
      expect(Buffer.from(await file.arrayBuffer())).toEqual(bytes);
    };
    await expectEdits();

    const folder = tempFolder();
    onTestFinished(() => folder.remove());
    await product.stop();
    await product.run(['backup', `${folder.path}/saved.tar.gz`]);
    for (const name of readdirSync(product.dataDir).filter((entry) => /^(catalog|state|inbox)/.test(entry)))
      rmSync(join(product.dataDir, name), { recursive: true });
    expect(await product.run(['restore', `${folder.path}/saved.tar.gz`])).toMatchObject({ code: 0 });
    await product.restart();
    await expectEdits();
  });
});
