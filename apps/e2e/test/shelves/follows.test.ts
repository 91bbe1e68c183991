import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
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
    await ana.tap(/Tell me when it arrives/, await ana.ask(words));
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
