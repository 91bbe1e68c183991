import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';

const home = useHousehold(
  [
    { title: 'Emma', authors: ['Jane Austen'] },
    { title: 'A Princess of Mars', authors: ['Edgar Rice Burroughs'], series: 'Barsoom', seriesIndex: 1 },
    { title: 'Almanac', authors: ['Poor Richard'] },
  ],
  { FOLLOW_QUIET_SECONDS: '0' },
);

const newsOf = (user: FakeUser) => user.chat.messages.filter(({ text }) => /new books? for you/.test(text));

async function follower(kind: string, target: string, grant = {}) {
  const user = await home.reader(grant);
  expect((await home.product.call('POST', '/api/follows', { as: user, body: { kind, target } })).status).toBe(
    201,
  );
  return user;
}

/** Readers are told in the order of their ids, so once a newcomer has heard, everybody before has. */
async function everyoneHasHeard() {
  const last = await follower('author', 'Poor Richard');
  home.library.add({ title: `Almanac ${last.id}`, authors: ['Poor Richard'] });
  await home.product.scan();
  await last.chat.waitFor('new book for you');
}

describe('follows', () => {
  it("follows an author from the chat, and opens the new book from the news' button", async () => {
    const ana = await home.reader();
    await ana.ask('/author austen');
    expect((await ana.tap(/Tell me of new books/)).text).toContain('Jane Austen');
    home.library.add({ title: 'Persuasion <2>', authors: ['Jane Austen'] });
    const news = await ana.chat.waitFor('1 new book for you');
    await ana.tap('Persuasion <2>', news);
    await ana.chat.waitFor(({ labels }) => labels.some((label) => label.includes('EPUB')));

    await ana.tap(/Jane Austen/, await ana.ask('/following'));
    await ana.chat.waitFor('You follow nothing yet');
    home.library.add({ title: 'Sanditon', authors: ['Jane Austen'] });
    await everyoneHasHeard();
    expect(newsOf(ana)).toHaveLength(1);
  });

  it('follows a search that found nothing, however long', async () => {
    const words = 'необыкновенные приключения капитана врунгеля';
    const ana = await home.reader();
    await ana.tap(/Ask for this book/, await ana.ask(words));
    home.library.add({ title: 'Необыкновенные приключения капитана Врунгеля' });
    expect((await ana.chat.waitFor('1 new book for you')).text).toContain(`You follow: ${words}`);
  });

  it('gives one digest for a bulk import, each book once, within the scope', async () => {
    const ana = await follower('series', 'Barsoom');
    await home.product.call('POST', '/api/follows', {
      as: ana,
      body: { kind: 'author', target: 'Edgar Rice Burroughs' },
    });
    const child = await follower('series', 'Barsoom', { scope: { barredTags: ['Gore'] } });
    await home.product.stop();
    for (let index = 2; index < 32; index++) {
      home.library.add({
        title: `Mars ${index}`,
        authors: ['Edgar Rice Burroughs'],
        series: 'Barsoom',
        tags: ['Gore'],
      });
    }
    await home.product.start();
    await everyoneHasHeard();
    expect(newsOf(ana).map(({ text }) => text.split('\n')[0])).toEqual(['🔔 30 new books for you']);
    expect(newsOf(child)).toEqual([]);
  });

  it("asks Telegram who is still in a group before it tells the group's members", async () => {
    const { telegram, product, owner, library } = home;
    const [stays, leaves] = [telegram.user(), telegram.user()];
    const club = telegram.group({ members: [stays, leaves] });
    await product.call('PUT', `/api/admin/groups/${club.id}`, { body: { membersAreReaders: true } });
    for (const as of [stays, leaves])
      await product.call('POST', '/api/follows', { as, body: { kind: 'search', target: 'walden' } });

    club.addBot(owner, 'member');
    await owner.chat.waitFor('no longer an admin');
    club.leave(leaves);
    club.addBot(owner, 'administrator');
    await expect
      .poll(() => product.get('/api/admin/groups'))
      .toMatchObject({ items: [{ botIsAdmin: true }] });
    library.add({ title: 'Walden' });
    await everyoneHasHeard();
    expect([newsOf(stays).length, newsOf(leaves).length]).toEqual([1, 0]);
  });

  it('neither loses nor repeats news across kill -9', async () => {
    const ana = await follower('search', 'solaris');
    const mend = home.telegram.inject({
      method: 'sendMessage',
      chatId: ana.id,
      status: 502,
      times: Infinity,
    });
    home.library.add({ title: 'Solaris' });
    await home.product.waitForLog(new RegExp(`Could not tell reader ${ana.id}`));
    await home.product.kill();
    mend();
    await home.product.start();
    await everyoneHasHeard();
    await home.product.restart();
    await everyoneHasHeard();
    expect(newsOf(ana)).toHaveLength(1);
  });

  it('announces a book that is named after its import, and no later edit of it', async () => {
    const readers = [
      await follower('author', 'Jane Austen'),
      await follower('series', 'Barsoom'),
      await follower('search', 'lady susan'),
    ];
    const id = home.library.add({ title: 'scan_0043' });
    await home.product.scan();
    home.library.edit(id, { title: 'Lady Susan', authors: ['Jane Austen'], series: 'Barsoom' });
    for (const reader of readers)
      expect((await reader.chat.waitFor('1 new book')).text).toContain('Lady Susan');

    home.library.edit(id, { title: 'Lady Susan: Letters', tags: ['Classics'] });
    await everyoneHasHeard();
    expect(readers.map((reader) => newsOf(reader).length)).toEqual([1, 1, 1]);
  });

  it('goes on following an author and a series that are renamed', async () => {
    const before = { authors: ['S. Clemens'], series: 'River' };
    const after = { authors: ['Mark Twain'], series: 'Mississippi' };
    const ids = ['Tom', 'Huck'].map((title) => home.library.add({ title, ...before }));
    await everyoneHasHeard();
    const readers = [await follower('author', 'S. Clemens'), await follower('series', 'River')];
    for (const id of ids) home.library.edit(id, after);
    await everyoneHasHeard();
    expect(readers.flatMap(newsOf)).toEqual([]);

    home.library.add({ title: 'Tom Abroad', ...after });
    expect((await readers[0]!.chat.waitFor('1 new book')).text).toContain('You follow: Mark Twain');
    expect((await readers[1]!.chat.waitFor('1 new book')).text).toContain('You follow: Mississippi');
  });

  it('is not stopped by a search that grows in lower case, nor by one that cannot be run', async () => {
    const [ana, broken] = [await follower('search', 'İ'.repeat(256)), await follower('search', 'broken')];
    const db = new Database(join(home.product.dataDir, 'state.db'));
    db.prepare('UPDATE follows SET name = ? WHERE readerId = ?').run('x'.repeat(300), broken.id);
    db.close();
    await everyoneHasHeard();
    expect((await home.product.get<any>('/api/follows', ana)).items).toHaveLength(1);
  });

  it('announces nothing for a rebuild or a disk that comes back', async () => {
    const ana = await follower('author', 'Jane Austen');
    const { root } = home.library;
    renameSync(root, `${root}-away`);
    expect((await home.product.scan()).libraries[0].state).toBe('offline');
    renameSync(`${root}-away`, root);
    await home.product.scan();
    await home.product.stop();
    for (const suffix of ['', '-wal', '-shm'])
      rmSync(join(home.product.dataDir, `catalog.db${suffix}`), { force: true });
    await home.product.start();
    await everyoneHasHeard();
    expect(newsOf(ana)).toEqual([]);
  });
});
