import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { card, confirm, press, row, save, sheet, textOf, useOffice } from './office';
import { noChromium } from './visitors';

async function pickTag(page: Page, field: string, tag: string) {
  await page.getByRole('searchbox', { name: field }).fill(tag);
  await page.getByRole('group', { name: field }).getByRole('button', { name: tag, exact: true }).click();
}

describe.skipIf(noChromium)('people in the admin panel', () => {
  const office = useOffice();
  const stored = ({ id }: { id: number }) => office.product.get<any>(`/api/admin/readers/${id}`);
  const entry = async (as: any) => (await office.product.call('GET', '/api/me', { as })).status;

  it('limits what a reader sees and gets, and lifts the limits again', async () => {
    const child = await office.reader('Child');
    const page = await office.open('/admin/people');
    await page.getByRole('searchbox').fill('chi');
    await press(page, 'Child');
    await page.getByLabel('Books a day').fill('3');
    await page.getByRole('switch', { name: 'May add books' }).check();
    await page.getByRole('switch', { name: 'Every library' }).uncheck();
    await page.getByRole('switch', { name: 'Downloads' }).uncheck();
    await page.getByRole('searchbox', { name: 'Only books with' }).fill('chil');
    await press(sheet(page), 'Children');
    await page.getByRole('searchbox', { name: 'Never books with' }).fill('horror');

    await press(sheet(page), 'Save');
    expect(await stored(child), 'a tag typed but not picked stops the form').toMatchObject({ scope: null });
    await press(sheet(page), 'Horror');
    await save(page);
    await textOf(row(page, 'Child')).toContain('3 books a day · Only some books');
    expect(await stored(child)).toMatchObject({ role: 'reader', dailyQuota: 3, mayAddBooks: true });
    expect(await office.titles(child)).toEqual(['Heidi']);

    await press(page, 'Child');
    await page.getByLabel('Books a day').fill('');
    await page.getByRole('switch', { name: 'Every library' }).check();
    await press(page, 'Remove the tag Children');
    await press(page, 'Remove the tag Horror');
    await save(page);
    expect(await stored(child)).toMatchObject({ dailyQuota: null, scope: null });
  });

  it('keeps a scope on hold until it is resumed', async () => {
    const pupil = await office.reader('Pupil', { scope: { allowedTags: ['Romance'], onHold: true } });
    const page = await office.open('/admin/people');
    await press(page, 'Pupil');
    await page.getByLabel('Books a day').fill('2');
    await save(page);
    expect(await office.titles(pupil)).toEqual([]);
    await textOf(row(page, 'Pupil')).toContain('2 books a day · On hold');
    await press(page, 'Pupil');
    await press(page, 'Resume with these limits');
    await save(page);
    expect(await office.titles(pupil)).toEqual(['Emma']);
  });

  it('signs a reader out, and blocks them only after a question', async () => {
    const lodger = await office.reader('Lodger');
    const link = await lodger.ask('/web');
    const code = /#login=([\w-]+)/.exec(JSON.stringify(link))![1];
    const session = await office.product.call<any>('POST', '/api/sessions', { as: null, body: { code } });
    const bearer = `Bearer ${session.body.token}`;
    expect(await entry(bearer)).toBe(200);
    const page = await office.open('/admin/people');
    await press(page, 'Lodger');
    await press(page, 'Sign out everywhere');
    await confirm(page, 'will have to sign in again', 'Sign out everywhere');
    await page.getByText('Signed out everywhere').waitFor();
    expect(await entry(bearer)).toBe(401);

    await press(page, 'Lodger');
    await page.getByRole('radio', { name: 'Blocked' }).check();
    await press(page, 'Save');
    await page.getByRole('button', { name: 'Block', exact: true }).waitFor();
    await page.keyboard.press('Escape');
    expect(await entry(lodger)).toBe(200);
    await press(page, 'Save');
    await confirm(page, 'gets nothing', 'Block');
    await expect.poll(() => entry(lodger)).toBe(403);
  });

  it('adds a reader by id', async () => {
    const cousin = office.telegram.user();
    const page = await office.open('/admin/people');
    await press(page, 'Add by Telegram id');
    await page.getByRole('spinbutton').fill(String(cousin.id));
    await page.keyboard.press('Enter');
    await row(page, String(cousin.id)).waitFor();
    expect(await entry(cousin)).toBe(200);
  });

  it('adds by id someone who is waiting or was declined, but not someone blocked', async () => {
    const [waiting, declined] = [await office.applicant('Waiting'), await office.applicant('Declined')];
    const blocked = await office.reader('Blocked', { role: 'blocked' });
    await office.product.call('POST', `/api/admin/requests/${declined.id}/decline`);
    const page = await office.open('/admin/people');
    for (const { id } of [waiting, declined, blocked]) {
      await press(page, 'Add by Telegram id');
      await page.getByRole('spinbutton').fill(String(id));
      await page.keyboard.press('Enter');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    }
    expect([await entry(waiting), await entry(declined), await entry(blocked)]).toEqual([200, 200, 403]);
    await waiting.chat.waitFor('You now have access');

    const refused = await office.open('/', blocked);
    await refused.getByText('An admin has blocked this account.').waitFor();
    expect(await refused.getByText('ask for access').count()).toBe(0);
  });

  it('shows a new request on an open overview, and approves it with limits', async () => {
    const page = await office.open('/admin');
    await card(page, 'Queue').waitFor();
    const niece = await office.applicant('Niece');
    await page.getByRole('link', { name: 'Review' }).click();
    await press(row(page, 'Niece'), 'With limits');
    await page.getByLabel('Books a day').fill('2');
    await pickTag(page, 'Only books with', 'Romance');
    await press(sheet(page), 'Approve');
    await niece.chat.waitFor('You now have access');
    expect(await office.titles(niece)).toEqual(['Emma']);
    expect(await stored(niece)).toMatchObject({ dailyQuota: 2 });
  });

  it('answers requests, and gives the cause when one was answered elsewhere', async () => {
    const [friend, stranger, late] = [
      await office.applicant('Friend'),
      await office.applicant('Stranger'),
      await office.applicant('Latecomer'),
    ];
    const page = await office.open('/admin');
    await page.getByRole('link', { name: 'Review' }).click();
    await press(row(page, 'Friend'), 'Approve');
    await friend.chat.waitFor('You now have access');
    await row(page, 'Friend').waitFor({ state: 'detached' });
    await press(row(page, 'Stranger'), 'Decline');
    await confirm(page, 'will be told', 'Decline');
    await stranger.chat.waitFor('have declined');

    await row(page, 'Stranger').waitFor({ state: 'detached' });
    await office.product.call('POST', `/api/admin/requests/${late.id}/decline`);
    await press(row(page, 'Latecomer'), 'Approve');
    await textOf(sheet(page)).toContain('This request has been answered already.');
    await press(sheet(page), 'Close');
    await page.getByText('Nobody is waiting').waitFor();
  });

  it('makes an invite that works, changes its limits and revokes it', async () => {
    const page = await office.open('/admin/people?list=invites');
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await press(page, 'New invite');
    await page.getByRole('spinbutton', { name: 'People' }).fill('5');
    await page.getByLabel('Books a day').fill('4');
    await press(page, 'Make an invite link');
    await press(row(page, 'Invite for 5 people'), 'Change');
    await pickTag(page, 'Only books with', 'Romance');
    await save(page);
    await textOf(row(page, 'Invite for 5 people')).toContain(
      '4 books a day · Only some books Only books tagged: Romance',
    );
    await press(row(page, 'Invite for 5 people'), 'Copy link');
    await page.getByText('Link copied').waitFor();
    const link = new URL(await page.evaluate<string>('navigator.clipboard.readText()'));
    const guest = office.telegram.user();
    await guest.ask(`/start ${link.searchParams.get('start')}`);
    expect(await stored(guest)).toMatchObject({ role: 'reader', dailyQuota: 4 });
    expect(await office.titles(guest)).toEqual(['Emma']);

    await press(page, 'Revoke');
    await confirm(page, 'will stop working', 'Revoke');
    await page.getByText('No open invites').waitFor();
  });

  it('opens the library to a group, changes its settings and removes it', async () => {
    const member = office.telegram.user();
    const club = office.telegram.group({ title: 'Book club', members: [member] });
    const page = await office.open('/admin/people?list=groups');
    await press(page, 'Add by Telegram id');
    await page.getByRole('spinbutton').fill(String(club.id));
    await page.keyboard.press('Enter');
    await press(page, 'Open');
    await page.getByRole('switch', { name: 'Every member is a reader' }).check();
    await page.getByRole('combobox', { name: 'Language' }).selectOption('es');
    await save(page);
    expect(await office.product.get('/api/me', member)).toMatchObject({ role: 'reader' });
    expect((await office.product.get<any>('/api/admin/groups')).items).toMatchObject([{ language: 'es' }]);

    await press(page, 'Open');
    await press(page, 'Remove group');
    await confirm(page, 'settings dropped', 'Remove group');
    await page.getByText('No groups yet').waitFor();
    expect(await entry(member)).toBe(403);
  });

  it("starts a member's limits from their group's, and keeps those when they are made a reader", async () => {
    const [first, second] = ['Mafalda', 'Manolito'].map((first_name) => office.telegram.user({ first_name }));
    const school = office.telegram.group({ title: 'School', members: [first!, second!] });
    const body = { membersAreReaders: true, scope: { allowedTags: ['Children'] }, dailyQuota: 2 };
    await office.product.call('PUT', `/api/admin/groups/${school.id}`, { body });
    for (const member of [first, second]) await entry(member);
    const page = await office.open('/admin/people');
    await textOf(row(page, 'Mafalda')).toContain(
      '2 books a day · Only some books Only books tagged: Children',
    );

    await press(page, 'Mafalda');
    await pickTag(page, 'Never books with', 'Horror');
    await save(page);
    expect(await office.titles(first!)).toEqual(['Heidi']);
    await press(page, 'Mafalda');
    await press(page, 'Same as the group');
    await save(page);
    expect(await stored(first!)).toMatchObject({ scope: null });

    await press(page, 'Manolito');
    await page.getByRole('radio', { name: 'Reader', exact: true }).check();
    await save(page);
    expect((await office.titles(second!)).sort()).toEqual(['Dracula', 'Heidi']);
    expect(await stored(second!)).toMatchObject({ role: 'reader', dailyQuota: 2 });
  });
});
