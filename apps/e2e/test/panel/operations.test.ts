import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { epub } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import { ALMANACS, card, confirm, press, row, sheet, textOf, useOffice } from './office';
import { noChromium } from './visitors';

describe.skipIf(noChromium)('running the library from the admin panel', () => {
  const office = useOffice();
  const totals = async () => (await office.product.get<any>('/api/admin/queue')).totals;

  it('shows work as it happens, and charts it afterwards', async () => {
    const [first, second] = [await office.reader('First'), await office.reader('Second')];
    const page = await office.open('/admin');
    await textOf(card(page, 'Messages to the bot')).toContain('Connected');
    await textOf(card(page, 'Searches')).toContain('No recent searches');
    await textOf(card(page, 'Deliveries')).toContain('Nothing was sent');

    let release!: () => void;
    const hold = new Promise<void>((resolve) => (release = resolve));
    office.telegram.inject({ method: 'sendDocument', hold });
    office.telegram.inject({ method: 'sendMessage', chatId: second.id, hold });
    await office.ask(first, 'emma');
    second.say('/help');
    await textOf(card(page, 'Queue')).toMatch(/Sending 1 Workers 1.*Emma/);
    await textOf(card(page, 'Messages to the bot')).toMatch(new RegExp(`Being answered 1.*${second.id}`));

    release();
    await first.chat.waitForDocument();
    await office.ask(second, 'emma');
    await office.titles(first, 'zzzzqqqq');
    await textOf(card(page, 'Searches')).toContain('Found books 2 Found nothing 1');
    await textOf(card(page, 'Search time')).toMatch(/Median [\d.]+ ms/);
    await textOf(card(page, 'Work saved')).toContain('Books sent with no upload 1 of 2 50%');
    await textOf(card(page, 'Traffic to Telegram')).toContain('Resent with no upload 1 kB Uploaded 1 kB');
    const cells = page.getByRole('table', { name: 'Deliveries' }).getByRole('cell');
    expect(await cells.allTextContents()).toEqual(['2', '0', '0', '0']);
  });

  it('pauses the queue, cancels a delivery and tries it again', async () => {
    const patient = await office.reader('Patient');
    const page = await office.open('/admin/deliveries');
    await press(page, 'Pause sending');
    await textOf(card(page, 'Queue')).toContain('Paused');
    await office.ask(patient, 'heidi');
    await textOf(row(page, 'Heidi')).toMatch(/Patient · EPUB.*Waiting/);
    await press(page, 'Cancel delivery');
    await confirm(page, 'will not be sent', 'Cancel delivery');
    await page.getByRole('radio', { name: 'Failed' }).check();
    await textOf(page.getByRole('list', { name: 'Deliveries' })).toMatch(
      /^Heidi.*It was cancelled.*Try again$/,
    );

    await press(page, 'Resume sending');
    await press(row(page, 'Heidi'), 'Try again');
    await patient.chat.waitForDocument();
    await page.getByText('No deliveries here').waitFor();
  });

  it('gives figures that agree with the ledger, through tries, cancels and a wait', async () => {
    const unlucky = await office.reader('Unlucky');
    const ledger = async (status: string) =>
      (await office.product.get<any>(`/api/admin/deliveries?status=${status}&readerId=${unlucky.id}`)).items;
    const page = await office.open(`/admin/deliveries?readerId=${unlucky.id}`);
    office.telegram.inject({
      method: 'sendDocument',
      chatId: unlucky.id,
      status: 400,
      description: 'Bad Request: no',
      times: 2,
    });
    await office.ask(unlucky, 'almanac 101');
    await press(row(page, 'Almanac 101'), 'Try again');
    await expect
      .poll(() =>
        office.telegram.callsTo('sendDocument').filter(({ error }) => error?.includes('Request: no')),
      )
      .toHaveLength(2);
    await expect.poll(() => ledger('failed')).toHaveLength(1);

    await press(page, 'Pause sending');
    await textOf(card(page, 'Queue')).toContain('Paused');
    for (const number of [102, 103, 104]) await office.ask(unlucky, `almanac ${number}`);
    await press(row(page, 'Almanac 104'), 'Cancel delivery');
    await confirm(page, 'will not be sent', 'Cancel delivery');
    await textOf(row(page, 'Almanac 104')).toContain('Cancelled');
    await textOf(card(page, 'Queue')).toContain('Waiting 2');
    expect(await row(page, 'Waiting').count()).toBe(2);
    expect(await row(page, 'Failed').count()).toBe(1);
    expect((await office.owner.ask('/stats')).text).toMatch(/Failed deliveries: 1\nIn the queue: 2/);
    await press(page, 'Resume sending');
    await expect.poll(() => ledger('sent')).toHaveLength(2);
  });

  it("drops a book's file id, hides the book and shows it again", async () => {
    const page = await office.open(`/books/${await office.bookId('emma')}`);
    await page.getByRole('link', { name: 'Manage this book' }).click();
    await press(page, 'Send a fresh copy next time');
    await confirm(page, 'If that copy is bad', 'Send a fresh copy next time');
    await page.getByText('The next request will upload it again').waitFor();
    const before = await totals();
    const reader = await office.reader('Third');
    await office.ask(reader, 'emma');
    await expect.poll(totals).toMatchObject({ sent: before.sent + 1, cacheHits: before.cacheHits });

    await press(page, 'Hide');
    await confirm(page, 'Nobody will find', 'Hide');
    await page.getByRole('button', { name: 'Show again' }).waitFor();
    expect(await office.titles(reader)).not.toContain('Emma');
    await press(page, 'Show again');
    await page.getByText('No book is hidden').waitFor();
    expect(await office.titles(reader)).toContain('Emma');
  });

  it('says how many books are hidden, and claims no return of one that was deleted', async () => {
    const file = join(office.downloads, 'Nana.epub');
    writeFileSync(file, epub({ title: 'Nana' }));
    await office.product.scan();
    await office.product.call('PUT', `/api/admin/hidden-books/${await office.bookId('nana')}`);
    const page = await office.open('/admin');
    await textOf(card(page, 'Catalog')).toContain('Hidden books among these: 1');
    expect((await office.owner.ask('/stats')).text).toContain('Hidden books among these: 1');

    rmSync(file);
    expect(await office.product.scan()).toMatchObject({ hiddenBooks: 0 });
    await page.goto('/admin/books?list=hidden');
    await press(page, 'Take off this list');
    await page.getByText('No book is hidden').waitFor();
    expect(await page.getByText('The book is back').count()).toBe(0);
  });

  it("names the console's owner, and words a bad value", async () => {
    await office.product.call('GET', `/api/books/${await office.bookId('dracula')}/files/epub`);
    const page = await office.open('/admin/deliveries?readerId=0');
    await textOf(row(page, 'Dracula')).toMatch(/^Dracula Owner/);
    await page.goto('/admin/deliveries?readerId=abc');
    await textOf(page.getByRole('alert')).toContain('One of the values is');
  });

  it('pages through a long list', async () => {
    const page = await office.open('/admin/books?q=almanac');
    await press(page, 'Show more');
    await expect.poll(() => row(page, 'Almanac').count()).toBe(ALMANACS);
  });

  it('lists the searches that found nothing, and clears them', async () => {
    for (let time = 0; time < 3; time++) await office.titles(office.owner, 'xylophones');
    const page = await office.open('/admin/books?list=missed');
    await textOf(page.getByRole('listitem').first()).toMatch(/^xylophones.*3 times$/);
    await press(page, 'Clear the list');
    await confirm(page, 'will be forgotten', 'Clear the list');
    await page.getByText('No search has come up empty').waitFor();
  });

  it.each(['Pacific/Kiritimati', 'Pacific/Pago_Pago'])(
    'dates them by the clock in %s',
    async (timezoneId) => {
      await office.titles(office.owner, 'xylophones');
      const visitor = await office.arrive({ timezoneId });
      await visitor.openInTelegram(office.owner.initData(), '/admin/books?list=missed');
      const { lastAt } = (await office.product.get<any>('/api/admin/missed-searches')).items[0];
      const date = new Date(lastAt).toLocaleDateString('en', { dateStyle: 'medium', timeZone: timezoneId });
      expect(Date.now() - Date.parse(lastAt)).toBeLessThan(3_600_000);
      await textOf(row(visitor.page, 'xylophones')).toContain(`Last asked on ${date}`);
    },
  );

  it('scans, reports bad files and confirms a mass deletion', async () => {
    const page = await office.open('/admin/libraries');
    writeFileSync(join(office.downloads, 'Ivanhoe.epub'), epub({ title: 'Ivanhoe' }));
    await card(page, 'Downloads').getByRole('button', { name: 'Scan', exact: true }).click();
    await textOf(card(page, 'Downloads')).toContain('2 books');
    await press(card(page, 'Downloads'), 'Scan report');
    await textOf(sheet(page)).toMatch(/Unfinished download.epub.*empty.*Left out/);
    await press(sheet(page), 'Close');

    office.library.remove(...Array.from({ length: ALMANACS }, (_, index) => index + 1));
    await press(page, 'Scan all libraries');
    await textOf(card(page, 'Calibre Library')).toMatch(/Offline.*Most of its books are gone/);
    await press(page, `I deleted ${ALMANACS} books on purpose`);
    await confirm(page, `${ALMANACS} books will leave`, 'Remove from the catalog');
    await textOf(card(page, 'Calibre Library')).toMatch(/Online.* 4 books.*Removed: 60/);
  });

  it('says when the server stops answering, and recovers by itself', async () => {
    const page = await office.open('/admin');
    await card(page, 'Queue').waitFor();
    await office.product.stop();
    await textOf(page.getByRole('alert')).toContain('Can’t reach the library');
    await office.product.start();
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });
});
