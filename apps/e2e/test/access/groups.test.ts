import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { ALL_TITLES, type Household, openHousehold, startCommand } from './household';

let home: Household;
beforeAll(async () => void (home = await openHousehold()));
afterAll(() => home.close());
afterEach(() => expect(home.faults()).toEqual([]));

const NO_HORROR = { barredTags: ['Horror'] };
const setGroup = (group: { id: number }, body: object) =>
  home.product.call<any>('PUT', `/api/admin/groups/${group.id}`, { body });

describe('a group', () => {
  it('is opened by an admin alone, and its members become readers at a tap', async () => {
    const { telegram, owner } = home;
    const member = telegram.user();
    const club = telegram.group({ members: [owner], admins: [member] });
    expect((await member.in(club).ask('/allow')).text).toContain('Only the');
    expect((await owner.in(club).ask('/search bunny')).text).toContain("isn't open");

    const opened = await owner.in(club).ask('/allow');
    expect((await owner.in(club).ask('/search bunny')).text).toContain('Bunny Picnic');
    expect(await home.titlesOf(member)).toBe('no-access');
    await owner.ask(startCommand(opened.buttons[0]![0]!.url!));
    await owner.tap('Every member');
    expect(await home.titlesOf(member)).toEqual(ALL_TITLES);
  });

  it('is offered to the admins when a reader adds the bot, not when a stranger does', async () => {
    const { telegram, owner } = home;
    telegram.group({ title: 'Spam', botStatus: 'left' }).addBot(telegram.user());
    const family = telegram.group({ title: 'Mum & <Dad>', botStatus: 'left', members: [owner] });
    family.addBot(await home.newReader());
    await owner.tap('is open', await owner.chat.waitFor('Mum & <Dad>'));
    expect((await owner.in(family).ask('/search bunny')).text).toContain('Bunny Picnic');
    expect((await owner.ask('/groups')).labels).not.toContainEqual(expect.stringContaining('Spam'));
  });

  it('has its own scope, whoever asks, and lends it to its members', async () => {
    const member = home.telegram.user();
    const club = home.telegram.group({ title: 'School', members: [member, home.owner] });
    const { body } = await setGroup(club, { membersAreReaders: true, scope: NO_HORROR });
    expect(body).toMatchObject({ title: 'School', allowed: true, botIsAdmin: true });
    expect((await home.owner.in(club).ask('/search crypt')).text).not.toContain('Whispers');
    expect(await home.titlesOf(member)).toEqual(['Bunny Picnic', 'Plain Ledger']);
  });

  it('is no way for a restricted reader to be sent a barred book, nor for anyone to pass its scope', async () => {
    const [kid, adult] = [await home.newReader({ scope: NO_HORROR }), await home.newReader()];
    const [wide, narrow] = [
      home.telegram.group({ members: [kid] }),
      home.telegram.group({ members: [adult] }),
    ];
    await setGroup(wide, {});
    await setGroup(narrow, { scope: NO_HORROR, filesAllowed: true });
    const [crypt] = (await home.product.get<any>('/api/books?q=crypt')).items;
    await kid.in(wide).tapData(`!g:${crypt.id}:epub`);
    await adult.in(narrow).tapData(`!g:${crypt.id}:epub`);
    expect((await home.product.get<any>('/api/admin/deliveries')).items).toEqual([]);
    await adult.in(wide).tapData(`!g:${crypt.id}:epub`);
    await adult.chat.waitForDocument();
  });
});

describe('membership as a way in', () => {
  it('begins on joining and ends on leaving, unless another group stands in, which widens nothing', async () => {
    const user = home.telegram.user();
    const [school, family] = [home.telegram.group(), home.telegram.group()];
    await setGroup(school, { membersAreReaders: true, scope: NO_HORROR });
    await setGroup(family, { membersAreReaders: true });
    expect(await home.titlesOf(user)).toBe('no-access');

    school.join(user);
    await expect.poll(() => home.titlesOf(user)).toHaveLength(2);
    family.join(user);
    school.setMember(user, 'restricted', false);
    const groupOf = async () =>
      (await home.titlesOf(user), await home.product.get<any>(`/api/admin/readers/${user.id}`)).groupId;
    await expect.poll(groupOf).toBe(family.id);
    expect(await home.titlesOf(user)).toHaveLength(2);
    await home.owner.chat.waitFor('keep their earlier limits');
    family.leave(user);
    await expect.poll(() => home.titlesOf(user)).toBe('no-access');
  });

  it('stops while the bot cannot see who leaves, and the admins are told', async () => {
    const [stays, leaves] = [home.telegram.user(), home.telegram.user()];
    const club = home.telegram.group({ title: 'Chess', members: [stays, leaves] });
    await setGroup(club, { membersAreReaders: true });
    expect(await home.titlesOf(leaves)).toEqual(ALL_TITLES);

    club.addBot(home.owner, 'member');
    await home.owner.chat.waitFor('no longer an admin of Chess');
    expect(await home.titlesOf(stays)).toBe('no-access');
    club.leave(leaves);
    club.addBot(home.owner, 'administrator');
    await expect.poll(() => home.titlesOf(stays)).toEqual(ALL_TITLES);
    expect(await home.titlesOf(leaves)).toBe('no-access');
  });

  it('moves with a group that becomes a supergroup', async () => {
    const member = home.telegram.user();
    const small = home.telegram.group({ type: 'group', members: [member] });
    await setGroup(small, { membersAreReaders: true, scope: NO_HORROR });
    await home.titlesOf(member);

    const big = small.migrate();
    await expect
      .poll(() => home.product.get(`/api/admin/readers/${member.id}`))
      .toMatchObject({ groupId: big.id });
    expect((await member.in(big).ask('/search bunny')).text).toContain('Bunny Picnic');
    expect(await home.titlesOf(member)).toHaveLength(2);
    big.leave(member);
    await expect.poll(() => home.titlesOf(member)).toBe('no-access');
  });
});
