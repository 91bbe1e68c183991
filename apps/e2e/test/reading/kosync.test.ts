import { hash } from 'node:crypto';
import { tempFolder } from '@anaquel/fixtures';
import { describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, type FakeUser, type Product, startProduct } from '../../src';
import { useHousehold } from '../devices/household';
import { unpackFormat1 } from '../upgrade/format-1';
import FACTS from '../upgrade/format-1.json';
import { BOOKS, novel } from './books';

const home = useHousehold(BOOKS);
const md5 = (data: string | Buffer) => hash('md5', data);
const partialMd5 = (bytes: Buffer) =>
  md5(Buffer.concat([0, 1024, 4096, 16_384, 65_536, 262_144].map((at) => bytes.subarray(at, at + 1024))));

function koreader(product: Product, password: string, device = 'Kobo') {
  const headers = {
    accept: 'application/vnd.koreader.v1+json',
    'x-auth-user': 'me',
    'x-auth-key': md5(password),
  };
  const call = (method: string, path: string, body?: object) =>
    product.call<any>(method, `/kosync/${path}`, { as: null, headers, body });
  return {
    call,
    login: () => call('GET', 'users/auth'),
    pull: async (document: string) => (await call('GET', `syncs/progress/${document}`)).body,
    async push(document: string, progress: string | number, percentage: number) {
      const body = { document, progress, percentage, device, device_id: `${device}-1` };
      expect((await call('PUT', 'syncs/progress', body)).status).toBe(200);
    },
  };
}

const newPassword = async (as: FakeUser, product = home.product) =>
  (await product.call<any>('POST', '/api/me/opds-password', { as })).body.password;

async function withBook(title: string, format: string) {
  const [ana, id] = [await home.reader(), await home.bookId(title)];
  const password = await newPassword(ana);
  const file = await home.product.fetch(`/api/books/${id}/files/${format}`, { as: ana });
  const document = partialMd5(Buffer.from(await file.arrayBuffer()));
  const path = `/api/books/${id}/reading`;
  return {
    ...{ ana, id, password, document, kobo: koreader(home.product, password) },
    reading: () => home.product.get<any>(path, ana),
    readTo: (progress: number, place?: object) =>
      home.product.call('PUT', path, {
        as: ana,
        body: { progress, place, device: 'Phone', deviceId: 'tab' },
      }),
  };
}

describe('signing in', () => {
  it('takes the OPDS password as people type it, until it is replaced or revoked', async () => {
    const ana = await home.reader();
    const password = await newPassword(ana);
    const statusFor = async (typed: string) => (await koreader(home.product, typed).login()).status;
    for (const typed of [password, password.replaceAll('-', ''), password.toUpperCase()])
      expect(await statusFor(typed)).toBe(200);
    const register = (typed: string) =>
      koreader(home.product, typed).call('POST', 'users/create', { username: 'me', password: md5(typed) });
    expect((await register(password)).status).toBe(201);
    expect(await register('made-up')).toMatchObject({ status: 402, body: { message: /OPDS password/ } });
    const headers = { 'x-auth-key': md5(password) };
    expect((await home.product.call('GET', '/api/me', { as: null, headers })).status).toBe(401);

    const next = await newPassword(ana);
    expect([await statusFor(password), await statusFor(next)]).toEqual([401, 200]);
    await home.product.call('DELETE', '/api/me/opds-password', { as: ana });
    expect(await statusFor(next)).toBe(401);
  });

  it('tells of a password from the first release, and then knows the files that it sent', async () => {
    const folder = tempFolder();
    const [stored, telegram] = [await unpackFormat1(folder.path), await FakeTelegram.start()];
    const reader = telegram.user({ id: 1002 });
    const product = await startProduct({ ...stored, telegram, scanned: true });
    onTestFinished(async () => {
      await product.close();
      await telegram.close();
      folder.remove();
    });
    const refused = await koreader(product, FACTS.opds.password).login();
    expect(refused.status).toBe(401);
    expect(refused.body.message).toContain('make a new one');
    expect((await reader.ask('/opds')).text).toContain('older than progress sync');

    const kobo = koreader(product, await newPassword(reader, product));
    expect((await reader.ask('/opds')).text).not.toContain('older than progress sync');
    const [{ book, format }] = (await product.get<any>('/api/history', reader)).items;
    await expect
      .poll(async () => {
        await kobo.push(md5(`${book.title} - ${book.authors[0].name}.${format}`), '3', 0.5);
        return (await product.get<any>(`/api/books/${book.id}/reading`, reader)).progress;
      })
      .toBe(0.5);
  });
});

describe('places', () => {
  it('cross both ways to the paragraph of an EPUB', async () => {
    const { kobo, document, reading, readTo } = await withBook('Flood', 'epub');
    expect(await kobo.pull(document)).toEqual({});
    const pointer = '/body/DocFragment[2]/body/div/p[4]/text()[1].37';
    await kobo.push(document, pointer, 0.35);
    expect(await reading()).toMatchObject({
      ...{ status: 'reading', progress: 0.35, device: 'Kobo' },
      place: { format: 'epub', section: 1, path: '/div[1]/p[4]' },
    });
    expect(await kobo.pull(document)).toMatchObject({ progress: pointer, device_id: 'Kobo-1' });

    await readTo(0.6, { format: 'epub', section: 2, path: '/div[1]/p[5]', offset: 12 });
    const pulled = await kobo.pull(document);
    expect(pulled).toMatchObject({
      progress: '/body/DocFragment[3]/body/div[1]/p[5]',
      percentage: 0.6,
      device: 'Phone',
    });
    expect(pulled.timestamp).toBeCloseTo(Date.now() / 1000, -3);
    await readTo(0.99);
    expect((await kobo.pull(document)).progress).toBe('/body/DocFragment[4]/body/div[1]/p[9]');
    await kobo.push(document, '/body/DocFragment[4]/body/div/p[9]/text().0', 1);
    expect((await reading()).status).toBe('read');
  });

  it.each([
    [
      'Flood',
      'kepub',
      '/body/DocFragment[3]/body/div/div/div/p[7]/span[2]/text().4',
      '/div[1]/p[7]',
      '/body/DocFragment[3]/body/div[1]/div[1]/div[1]/p[7]',
    ],
    [
      'Sotavento',
      'fb2',
      '/FictionBook/body/section[3]/p[7]/text().4',
      '/p[7]',
      '/FictionBook[1]/body[1]/section[3]/p[7]',
    ],
    [
      'Sotavento',
      'epub',
      '/body/DocFragment[3]/body/p[7]/text().4',
      '/p[7]',
      '/body/DocFragment[3]/body/p[7]',
    ],
  ])('cross to the paragraph of %s as %s', async (title, format, pointer, path, handedBack) => {
    const { kobo, document, reading, readTo } = await withBook(title, format);
    await kobo.push(document, pointer, 0.1);
    const { place } = await reading();
    expect(place).toEqual({ format: 'epub', section: 2, path });
    await readTo(0.2, place);
    expect((await kobo.pull(document)).progress).toBe(handedBack);
  });

  it('cross to the page of a PDF', async () => {
    const { kobo, document, reading, readTo } = await withBook('Charts', 'pdf');
    await kobo.push(document, 12, 0.12);
    expect((await reading()).place).toEqual({ format: 'pdf', section: 11 });
    await readTo(0.4, { format: 'pdf', section: 39 });
    expect((await kobo.pull(document)).progress).toBe('40');
  });

  it('are not taken back by a late push, until KOReader has been offered them', async () => {
    const { kobo, document, reading, readTo } = await withBook('Flood', 'epub');
    await readTo(0.8, { format: 'epub', section: 3 });
    await kobo.push(document, '/body/DocFragment[1]/body/div/p[2]', 0.1);
    expect((await reading()).progress).toBe(0.8);
    const asked = Date.now() / 1000;
    const offered = await kobo.pull(document);
    expect(offered.percentage).toBe(0.8);
    expect(offered.timestamp).toBeGreaterThan(asked);
    await kobo.push(document, '/body/DocFragment[1]/body/div/p[3]', 0.11);
    expect((await reading()).progress).toBe(0.11);
  });
});

describe('documents', () => {
  it('are known by each name that a file arrives under, to the reader who got it', async () => {
    const { ana, id, kobo, reading } = await withBook('Ebb', 'epub');
    await home.product.call('POST', '/api/deliveries', { as: ana, body: { bookId: id } });
    const inChat = (await ana.chat.waitForDocument()).name;
    const names = [
      'Ebb Salt & Foam - Marta Olmo.epub',
      'Marta Olmo - Ebb_ Salt & Foam.epub',
      'ebb-salt-foam.epub',
      inChat,
    ];
    for (const [index, name] of names.entries()) {
      await kobo.push(md5(name), '/body/DocFragment[2]/body', (index + 1) / 10);
      expect((await reading()).progress, name).toBe((index + 1) / 10);
    }
    const ben = await home.reader();
    await koreader(home.product, await newPassword(ben)).push(md5(inChat), '/body/DocFragment[2]/body', 0.5);
    expect((await home.product.get<any>('/api/reading', ben)).items).toEqual([]);
  });

  it("from elsewhere sync between one reader's devices", async () => {
    const { kobo, password } = await withBook('Flood', 'epub');
    await kobo.push(md5('elsewhere'), '/html/body/p[3]', 0.3);
    expect(await koreader(home.product, password, 'Kindle').pull(md5('elsewhere'))).toMatchObject({
      ...{ document: md5('elsewhere'), progress: '/html/body/p[3]', percentage: 0.3, device: 'Kobo' },
    });
    expect(
      await koreader(home.product, await newPassword(await home.reader())).pull(md5('elsewhere')),
    ).toEqual({});
  });

  it('tell nothing of a book that is now barred', async () => {
    const { ana, kobo, document, readTo } = await withBook('Ebb', 'epub');
    await readTo(0.5, { format: 'epub', section: 2 });
    await home.grant(ana, { scope: { barredTags: ['Sea'] } });
    expect(await kobo.pull(document)).toEqual({});
  });

  it('stay known after the library gets a new copy, and a restart', async () => {
    const { kobo, document, reading } = await withBook('Flood', 'epub');
    await kobo.push(document, '/body/DocFragment[2]/body/div/p[4]', 0.3);
    home.library.setFormat(2, 'epub', novel('Flood, revised'));
    await home.product.scan();
    await home.product.restart();
    await kobo.push(document, '/body/DocFragment[3]/body/div/p[4]', 0.6);
    expect((await reading()).progress).toBe(0.6);
  });
});
