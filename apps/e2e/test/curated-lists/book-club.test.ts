import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from '../devices/household';

const LONG_TITLE = `Crusoe ${'and his strange adventures 🏝 '.repeat(8)}`.trim();
const home = useHousehold([
  { title: 'Emma', authors: ['Jane Austen'] },
  { title: 'Dracula', authors: ['Bram Stoker'], tags: ['Horror'] },
  { title: LONG_TITLE, authors: ['Daniel Defoe'] },
]);

async function openClub(options = {}) {
  const [chair, member] = [await home.reader(), await home.reader()];
  const group = home.telegram.group({ admins: [chair], members: [member], ...options });
  const body = { allowed: true, scope: { barredTags: ['Horror'] } };
  expect((await home.product.call('PUT', `/api/admin/groups/${group.id}`, { body })).status).toBe(200);
  return { group, chair, member };
}

const listsOf = async (user: FakeUser) => (await home.product.get<any>('/api/lists', user)).items;
const add = async (as: FakeUser, id: string, title: string, body = {}) =>
  (await home.product.call('PUT', `/api/lists/${id}/books/${await home.bookId(title)}`, { as, body })).status;

async function clubWithList(options = {}) {
  const club = await openClub(options);
  await club.chair.in(club.group).ask('/newlist Candidates');
  const [{ id }] = await listsOf(club.member);
  expect(await add(club.member, id, 'Emma', { note: 'My pick' })).toBe(204);
  expect(await add(club.chair, id, 'Crusoe')).toBe(204);
  return { ...club, id };
}

async function openPoll({ group, chair }: Awaited<ReturnType<typeof openClub>>) {
  await chair.in(group).tap('Candidates', await chair.in(group).ask('/lists'));
  const before = group.messages.filter(({ poll }) => poll);
  await chair.in(group).tap('Vote for the book');
  return group.waitFor((message) => message.poll && !before.includes(message));
}

describe("a group's lists", () => {
  it('belong to its members while they are members, within its scope', async () => {
    const { group, chair, member, id } = await clubWithList();
    expect((await member.in(group).ask('/newlist Mine')).text).toContain('admins');
    expect(await add(member, id, 'Dracula')).toBe(404);
    expect(await add(member, id, 'Crusoe', { note: 'Not mine to note' })).toBe(403);
    expect(await add(member, id, 'Emma', { position: 1 })).toBe(403);
    expect(await add(await home.reader(), id, 'Emma')).toBe(404);

    member.say('/forget');
    await member.tap('Erase my data');
    await member.chat.waitFor('Your data is erased');
    expect((await home.product.get<any>(`/api/lists/${id}/books`, chair)).items).toMatchObject([
      { note: '' },
      {},
    ]);
    group.leave(member);
    await expect.poll(() => listsOf(member)).toEqual([]);
  });

  it("never show a member's private list in the group", async () => {
    const { group, member } = await clubWithList();
    const { body } = await home.product.call<any>('POST', '/api/lists', {
      as: member,
      body: { name: 'Diary' },
    });
    await add(member, body.id, 'Emma');
    await member.in(group).ask('/lists');
    await member.in(group).tapData(`l:c:0:${body.id}`);
    await group.waitFor('not shared with you');
    expect(JSON.stringify(group.messages)).not.toContain('Diary');
  });

  it('move with it to a supergroup', async () => {
    const { group, member } = await clubWithList({ type: 'group' });
    const upgraded = group.migrate();
    expect((await member.in(upgraded).ask('/lists')).labels.join()).toContain('Candidates');
  });
});

describe('the book of the month', () => {
  it('is chosen by an admin', async () => {
    const { group, chair, member } = await openClub();
    expect((await member.in(group).ask('/month')).text).toContain('no book of the month');
    await member.in(group).tap('Add to a list', await member.in(group).ask('/search emma'));
    expect((await member.in(group).tap('Make it the book')).text).toContain('admins');
    await chair.in(group).tap('Make it the book');
    expect((await member.in(group).ask('/month')).text).toMatch(/Emma.*Chosen on/s);
    expect(await listsOf(member)).toMatchObject([{ name: 'Books of the month', books: 1 }]);
  });

  it('is chosen by a poll, which outlives a restart', async () => {
    const club = await clubWithList();
    const { group, chair, member } = club;
    const poll = await openPoll(club);
    await chair.in(group).tap('Vote for the book');
    await group.waitFor('A poll is still open');
    member.in(group).vote(poll, 'Crusoe');
    await home.product.restart();
    // Whoever closes it does not change the outcome.
    await home.grant(chair, { scope: { allowedTags: ['Horror'] } });
    expect((await member.in(group).tap('Close the poll', poll)).text).toContain('admins');
    await chair.in(group).tap('Close the poll', poll);
    await group.waitFor(/The book of the month\s+Crusoe/);
    expect((await chair.in(group).tap('Close the poll')).text).toContain('already closed');
  });

  it('is left to an admin after a tie, and to nobody without votes', async () => {
    const club = await clubWithList();
    const { group, chair, member } = club;
    await chair.in(group).tap('Close the poll', await openPoll(club));
    await group.waitFor('Nobody voted');
    const poll = await openPoll(club);
    member.in(group).vote(poll, 'Crusoe');
    chair.in(group).vote(poll, 'Emma');
    await chair.in(group).tap('Close the poll', poll);
    await chair.in(group).tap('Emma', await group.waitFor('a tie'));
    await group.waitFor(/The book of the month\s+Emma/);
  });
});

describe('the weekly post', () => {
  /** The server is off while more than a week goes by. */
  async function weeksPass(weeks: number) {
    await home.product.stop();
    const state = new Database(join(home.product.dataDir, 'state.db'));
    state.prepare('UPDATE weekly_posts SET dueAt = dueAt - ?').run(weeks * 7 * 86_400_000);
    state.close();
    await home.product.start();
  }
  async function arrives(title: string, tags: string[] = []) {
    home.library.add({ title, tags });
    await home.product.scan();
  }

  it('names each new book of its scope once, through restarts, to the groups that ask', async () => {
    const [{ group, chair, member }, silent] = [await openClub(), await openClub()];
    await arrives('Before');
    const offer = await member.in(group).ask('/weekly');
    expect((await member.in(group).tap('Post them weekly', offer)).text).toContain('admins');
    await chair.in(group).tap('Post them weekly', offer);
    await group.waitFor('Next time');
    await silent.chair
      .in(silent.group)
      .tap('Post them weekly', await silent.chair.in(silent.group).ask('/weekly'));
    await silent.chair.in(silent.group).tap('Stop the weekly post');

    await arrives('Persuasion <2>');
    await arrives('Carmilla', ['Horror']);
    await weeksPass(3);
    await group.waitFor('1 new book');
    await arrives('Sanditon');
    await home.product.restart();
    await arrives('Lady Susan');
    await weeksPass(1);
    await group.waitFor('2 new books');

    const posts = [...group.messages, ...silent.group.messages].filter(({ text }) => text.startsWith('🆕'));
    expect(posts.map(({ labels }) => labels)).toEqual([['Persuasion <2>'], ['Sanditon', 'Lady Susan']]);
  });
});
