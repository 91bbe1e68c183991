import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';

const home = useHousehold([
  { title: 'Emma', authors: ['Jane Austen'] },
  { title: 'Dracula', authors: ['Bram Stoker'], tags: ['Horror'] },
  { title: 'Ivanhoe', authors: ['Walter Scott'] },
  { title: 'Kidnapped', authors: ['Robert Stevenson'] },
  { title: 'Catriona', authors: ['Robert Stevenson'] },
]);
const NO_HORROR = { scope: { barredTags: ['Horror'] } };

const call = (as: FakeUser, method: string, path: string, body?: object) =>
  home.product.call<any>(method, `/api/lists${path}`, { as, body });
const put = async (as: FakeUser, id: string, title: string, body?: object) =>
  (await call(as, 'PUT', `/${id}/books/${await home.bookId(title)}`, body)).status;
const titles = async (as: FakeUser, id: string) =>
  (await call(as, 'GET', `/${id}/books`)).body.items.map(({ book }: any) => book.title);

async function listOf(as: FakeUser, body: object, ...books: string[]) {
  const { body: list } = await call(as, 'POST', '', body);
  for (const title of books) expect(await put(as, list.id, title, { note: `On <${title}>` })).toBe(204);
  return list;
}

/** Everything that each interface shows a reader of lists, and of this one. */
async function shownTo(user: FakeUser, id: string) {
  const paths = [
    '/api/lists',
    `/api/lists/${id}`,
    `/api/lists/${id}/books`,
    '/opds/lists',
    `/opds/lists/${id}`,
  ];
  const answers = await Promise.all(paths.map((path) => home.product.call('GET', path, { as: user })));
  const messages = [await user.ask('/lists'), await user.ask(`/start list_${id}`)];
  return [...answers.map(({ body }) => body), ...messages].map((shown) => JSON.stringify(shown));
}

describe("a reader's lists", () => {
  it('keep their order and notes, and a book once', async () => {
    const ana = await home.reader();
    const { id } = await listOf(ana, { name: ' Summer \n reading ' }, 'Emma', 'Dracula', 'Ivanhoe');
    await put(ana, id, 'Emma');
    await put(ana, id, 'Ivanhoe', { position: 0 });
    await put(ana, id, 'Emma', { position: 99 });
    expect(await titles(ana, id)).toEqual(['Ivanhoe', 'Dracula', 'Emma']);
    const first = await call(ana, 'GET', `/${id}/books?limit=2`);
    const rest = await call(ana, 'GET', `/${id}/books?cursor=${first.body.nextCursor}`);
    expect(rest.body).toMatchObject({ items: [{ note: 'On <Emma>' }], nextCursor: null });
    expect((await call(ana, 'POST', '', { name: 'summer reading' })).body.code).toBe('list-name-taken');
    expect((await call(ana, 'DELETE', `/${id}`)).status).toBe(204);
    expect((await call(ana, 'GET', `/${id}`)).status).toBe(404);
  });

  it('are private by default, even from admins', async () => {
    const { id } = await listOf(await home.reader(), { name: 'Secrets' }, 'Emma');
    for (const other of [await home.reader(), home.owner]) {
      expect((await shownTo(other, id)).join()).not.toMatch(/Secrets|Emma/);
      expect(await put(other, id, 'Ivanhoe')).toBe(404);
    }
  });

  it('show each viewer only the books, notes and counts of their scope', async () => {
    const [ana, bea, child] = [await home.reader(), await home.reader(), await home.reader(NO_HORROR)];
    const { id } = await listOf(ana, { name: 'Classics', sharing: 'library' }, 'Dracula', 'Emma');
    const gothic = await listOf(ana, { name: 'Vampires', sharing: 'library' }, 'Dracula');
    const shown = await shownTo(bea, id);
    for (const text of shown) expect(text).toMatch(/Classics|Dracula/);
    for (const index of [2, 4, 6]) expect(shown[index]).toMatch(/On (<|&lt;)Dracula/);

    const restricted = [...(await shownTo(child, id)), ...(await shownTo(child, gothic.id))].join();
    expect(restricted).toContain('Emma');
    expect(restricted).not.toMatch(/Dracula|Vampires|2 books|"books":2/);
    expect(await put(bea, id, 'Ivanhoe')).toBe(403);
    expect((await call(bea, 'PATCH', `/${id}`, { name: 'Mine' })).status).toBe(403);
    expect((await call(bea, 'DELETE', `/${id}`)).status).toBe(403);

    expect((await call(home.owner, 'DELETE', `/${gothic.id}/sharing`)).status).toBe(204);
    await home.grant(ana, { role: 'blocked' });
    expect((await call(bea, 'GET', '')).body.items).toEqual([]);
  });

  it('open by a link, until it is ended for good', async () => {
    const [ana, bea] = [await home.reader(), await home.reader()];
    const { id, shareId } = await listOf(ana, { name: 'For Bea', sharing: 'link' }, 'Emma');
    expect((await shownTo(bea, id)).join()).not.toContain('For Bea');
    const shown = (await shownTo(bea, shareId)).join();
    expect(shown).toContain('For Bea');
    expect(shown).not.toContain(id);
    expect((await call(ana, 'PATCH', `/${id}`, { name: 'For you' })).body.shareId).toBe(shareId);
    for (const sharing of ['private', 'link']) await call(ana, 'PATCH', `/${id}`, { sharing });
    expect((await call(bea, 'GET', `/${shareId}`)).status).toBe(404);
  });

  it('are made, annotated, ordered, shared and deleted in the chat', async () => {
    const ana = await home.reader();
    await ana.ask('/newlist Voyages <1>');
    for (const title of ['Ivanhoe', 'Emma']) {
      const card = await ana.ask(`/start book_${await home.bookId(title)}`);
      await ana.tap('Add to a list', card);
      const choices = await ana.chat.waitFor(`add “${title}”`);
      expect((await ana.tap('Voyages <1>', choices)).text).toContain('/listnote');
    }
    expect((await ana.ask('/listnote So <b>good')).text).toContain('“Emma”');
    await ana.tap('Voyages <1>', await ana.ask('/lists'));
    const list = await ana.chat.waitFor('So <b>good');
    await ana.tap('Edit', list);
    await ana.tap('↑ Emma');
    await ana.tap('Done');
    await ana.tap('Readers with the link');
    expect((await ana.chat.waitFor('?start=list_')).text).toMatch(/1\. Emma.*2\. Ivanhoe/s);
    await ana.tap('Delete the list');
    await ana.tap('Delete the list', await ana.chat.waitFor('can’t be undone'));
    await ana.chat.waitFor('The list is deleted');
  });

  it('follow a book to its new id, with the note of either', async () => {
    const ana = await home.reader();
    const { id } = await listOf(ana, { name: 'Merged' }, 'Kidnapped', 'Emma');
    await put(ana, id, 'Catriona');
    const state = new Database(join(home.product.dataDir, 'state.db'));
    state
      .prepare('INSERT INTO book_successors VALUES (?, ?)')
      .run(await home.bookId('Kidnapped'), await home.bookId('Catriona'));
    state.close();
    expect((await call(ana, 'GET', `/${id}/books`)).body.items).toMatchObject([
      { book: { title: 'Catriona' }, note: 'On <Kidnapped>' },
      { book: { title: 'Emma' } },
    ]);
  });

  it('refuse what is past their limits', async () => {
    const owner = (method: string, path: string, body?: object) =>
      home.product.call<any>(method, `/api/${path}`, { body });
    for (const name of [' ', 'x'.repeat(81)])
      expect((await owner('POST', 'lists', { name })).status).toBe(400);
    let id = '';
    for (let made = 0; made < 50; made++)
      id = (await owner('POST', 'lists', { name: `No. ${made}` })).body.id;
    expect((await owner('POST', 'lists', { name: 'More' })).body.code).toBe('too-many-lists');

    const state = new Database(join(home.product.dataDir, 'state.db'));
    const fill = state.prepare("INSERT INTO listed_books VALUES (?, ?, ?, '', 0, 0)");
    state.transaction(() => Array.from({ length: 499 }, (_, at) => fill.run(id, `book ${at}`, at)))();
    state.close();
    const add = async (title: string, body = {}) =>
      owner('PUT', `lists/${id}/books/${await home.bookId(title)}`, body);
    expect((await add('Emma', { note: 'x'.repeat(501) })).status).toBe(400);
    expect((await add('Emma')).status).toBe(204);
    expect((await add('Emma', { note: 'The last' })).status).toBe(204);
    expect((await add('Ivanhoe')).body.code).toBe('list-full');
  });

  it('are erased by /forget', async () => {
    const ana = await home.reader();
    const { id } = await listOf(ana, { name: 'Mine', sharing: 'library' }, 'Emma');
    ana.say('/forget');
    await ana.tap('Erase my data');
    await ana.chat.waitFor('Your data is erased');
    const state = new Database(join(home.product.dataDir, 'state.db'), { readonly: true });
    expect(state.prepare('SELECT * FROM listed_books WHERE listId = ?').all(id)).toEqual([]);
    state.close();
    expect((await call(ana, 'GET', `/${id}`)).status).toBe(404);
  });
});
