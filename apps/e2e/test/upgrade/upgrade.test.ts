import { join } from 'node:path';
import { type MailServer, startMailServer, tempFolder } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { FakeTelegram, type FakeUser, Product, startProduct } from '../../src';
import { FACTS, unpackFormat1 } from './format-1';

const folder = tempFolder();
let old: Awaited<ReturnType<typeof unpackFormat1>>;
let telegram: FakeTelegram;
let smtp: MailServer;
let product: Product;
let [owner, reader, child, member, blocked]: FakeUser[] = [];

beforeAll(async () => {
  old = await unpackFormat1(folder.path);
  [telegram, smtp] = await Promise.all([FakeTelegram.start(), startMailServer()]);
  [owner, reader, child, member, blocked] = [1001, 1002, 1003, 1004, 1005].map((id) => telegram.user({ id }));
  const group = telegram.group({ members: [member] });
  telegram.chats.set(FACTS.groupId, group);
  const env = { SMTP_URL: smtp.url, MAIL_FROM: 'books@example.org', FOLLOW_QUIET_SECONDS: '0' };
  product = await startProduct({ ...old, telegram, admins: [owner], env, scanned: true });
});

afterAll(async () => {
  await product?.close();
  await Promise.all([telegram.close(), smtp.close()]);
  folder.remove();
});

const itemsOf = async (path: string, as?: FakeUser | string) => (await product.get<any>(path, as)).items;
const titlesOf = async (path: string, as?: FakeUser | string) =>
  (await itemsOf(path, as)).map((item: any) => (item.book ?? item).title);
const idOf = (title: string) => FACTS.books.find((book) => book.title === title)!.id;

describe('a data folder written by release 0.1.0', () => {
  it('keeps the ids of books, authors and series, the offline library’s too', async () => {
    await product.scan();
    expect(await itemsOf('/api/books?sort=title')).toMatchObject(FACTS.books);
    for (const { id, title } of FACTS.books) {
      expect((await itemsOf(`/api/books?q=${title}`))[0], title).toMatchObject({ id });
    }
    const { libraries } = await product.get<any>('/api/admin/status');
    expect(Object.fromEntries(libraries.map(({ name, state }: any) => [name, state]))).toEqual({
      Calibre: 'online',
      Loose: 'online',
      Attic: 'offline',
      Inbox: 'online',
    });
  });

  it('has its index brought up to date', async () => {
    await expect.poll(() => product.logs).toContain('The search index is up to date');
  });

  it('keeps what the owner decided and collected', async () => {
    expect(await titlesOf('/api/admin/hidden-books')).toEqual(['Private Ledger']);
    expect(await itemsOf('/api/admin/requests')).toMatchObject([{ id: 1006, name: 'Asker' }]);
    expect(await itemsOf('/api/admin/missed-searches')).toContainEqual(
      expect.objectContaining({ query: 'zanzibar', times: 2 }),
    );
    expect(await itemsOf('/api/admin/groups')).toMatchObject([
      { id: FACTS.groupId, membersAreReaders: true, dailyQuota: 5, scope: { allowedTags: ['Novela'] } },
    ]);
  });

  it('keeps each reader within their limits, following a tag that was renamed while it was stopped', async () => {
    expect(await product.get(`/api/admin/readers/${child.id}`)).toMatchObject({
      dailyQuota: 3,
      scope: { allowedTags: ['Children'], barredTags: expect.arrayContaining(['Gothic']) },
    });
    expect(await titlesOf('/api/books?sort=title', child)).toHaveLength(3);
    expect(await titlesOf('/api/books?sort=title', member)).toEqual(['Emma', 'La Regenta']);
    expect((await product.fetch('/api/books', { as: blocked })).status).toBe(403);
    expect(await product.get(`/api/admin/readers/${reader.id}`)).toMatchObject({ mayAddBooks: true });
  });

  it('honours an invite, with its limits', async () => {
    const invited = telegram.user();
    await invited.ask(`/start ${FACTS.inviteCode}`);
    const titles = await titlesOf('/api/books', invited);
    expect(titles).toContain('Emma');
    expect(titles).not.toContain('Dracula');
  });

  it('keeps a reader’s settings, shelves and follows', async () => {
    expect(await product.get('/api/me', reader)).toMatchObject({ language: 'en', preferredFormat: 'pdf' });
    expect(await product.get('/api/me/mail', reader)).toMatchObject({ address: 'reader@kindle.com' });
    expect(await titlesOf('/api/favorites', reader)).toEqual(['Emma', 'Dracula']);
    expect(await titlesOf('/api/history', reader)).toEqual(['Walden', 'Dracula']);
    expect((await itemsOf('/api/follows', reader)).map(({ name }: any) => name).sort()).toEqual([
      'Alice',
      'Lewis Carroll',
      'frankenstein',
    ]);
  });

  it('tells the news that was waiting, and no other', async () => {
    const news = await reader.chat.waitFor('1 new book');
    expect(JSON.stringify(news)).toContain('Snark');
  });

  it('takes the session, the OPDS password and the paired e-reader', async () => {
    const basic = `Basic ${btoa(`${FACTS.opds.username}:${FACTS.opds.password}`)}`;
    expect(await product.get('/api/me', `Bearer ${FACTS.session}`)).toMatchObject({ id: reader.id });
    expect(await product.get('/opds/favorites', basic)).toContain('Dracula');
    const page = await product.fetch('/ink/favorites', { as: null, headers: { cookie: FACTS.inkCookie } });
    expect(await page.text()).toContain('Dracula');
  });

  it('is still paused, and then sends the requests that were waiting', async () => {
    expect(await product.get('/api/admin/queue')).toMatchObject({ paused: true });
    await product.call('PATCH', '/api/admin/queue', { body: { paused: false } });
    await reader.chat.waitForDocument();
    expect(reader.chat.documents).toMatchObject([{ name: expect.stringContaining('La Regenta') }]);
    await expect.poll(() => smtp.messages).toMatchObject([{ recipients: ['reader@kindle.com'] }]);
  });

  it.each(Object.entries(FACTS.fileIds))('sends %s by its stored file_id', async (title, fileId) => {
    await product.call('POST', '/api/deliveries', { as: owner, body: { bookId: idOf(title) } });
    await expect.poll(() => JSON.stringify(telegram.callsTo('sendDocument'))).toContain(fileId);
  });
});

it('restores a backup made by release 0.1.0, with the libraries in another place', async () => {
  const restored = new Product({ ...old, dataDir: join(folder.path, 'restored'), scanned: true });
  onTestFinished(() => restored.close());
  expect(await restored.run(['restore', old.backup])).toMatchObject({ code: 0 });
  await restored.start();
  const books = async () => (await restored.get<any>('/api/books?sort=title')).items;
  await expect.poll(books).toMatchObject(FACTS.books.filter(({ title }) => title !== 'Kim'));
  expect((await restored.get<any>('/api/admin/readers')).items).toHaveLength(7);
  expect((await restored.get<any>('/api/admin/hidden-books')).items).toHaveLength(1);
});
