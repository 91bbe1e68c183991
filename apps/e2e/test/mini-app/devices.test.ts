import { type MailServer, startMailServer } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { seriousViolations } from '../../src/browser';
import { noChromium, useLibrary } from './library';

describe.skipIf(noChromium)('follows and reading devices in the Mini App', () => {
  const env: Record<string, string> = { ACCESS: 'public', MAIL_FROM: 'books@example.org' };
  let mail: MailServer;
  beforeAll(async () => {
    mail = await startMailServer();
    env.SMTP_URL = mail.url;
  });
  afterAll(() => mail.close());
  const world = useLibrary(env);

  it('follows a search that found nothing and an author, and stops from the shelf', async () => {
    const { page, reader } = await world.openInTelegram('/search?q=Zyzzyva');
    const followed = async () =>
      (await world.product.get<any>('/api/follows', reader)).items.map(({ name }) => name);
    await page.getByRole('button', { name: 'Ask for this book' }).click();
    await page.getByRole('button', { name: 'You asked for it' }).waitFor();

    await page.goto('/authors?q=herbert');
    await page.getByRole('link', { name: /Frank Herbert/ }).click();
    await page.getByRole('button', { name: 'Follow', exact: true }).click();
    await expect.poll(followed).toEqual(['Frank Herbert', 'Zyzzyva']);

    await page.getByRole('link', { name: 'My shelf' }).click();
    await page.getByRole('link', { name: 'Following' }).click();
    await page.getByRole('button', { name: 'Stop following Zyzzyva' }).click();
    await page.getByText('Zyzzyva').waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'Frank Herbert' }).click();
    await page.getByRole('button', { name: 'Following' }).click();
    await expect.poll(followed).toEqual([]);
  });

  it('makes an OPDS password that works until it is revoked, and a pairing code', async () => {
    const { page, client, visitor } = await world.openInTelegram('/settings');
    await page.getByRole('button', { name: /OPDS/ }).click();
    await page.getByRole('button', { name: 'Make a password' }).click();
    await page.locator('dd').first().waitFor();
    const [, user, password] = await page.locator('dd').allTextContents();
    const feed = async () =>
      (await world.product.fetch('/opds', { as: `Basic ${btoa(`${user}:${password}`)}` })).status;
    expect(await feed()).toBe(200);
    await visitor.settle();
    expect(await seriousViolations(page)).toEqual([]);

    await page.getByRole('button', { name: 'Revoke my password' }).click();
    await page.getByText('no longer works').waitFor();
    expect(await feed()).toBe(401);

    await client.send('back_button_pressed');
    await page.getByRole('button', { name: /Kobo/ }).click();
    await page.getByRole('button', { name: 'Get a code' }).click();
    await expect
      .poll(() => page.locator('dd').allTextContents())
      .toEqual([expect.stringMatching(/\/ink$/), expect.stringMatching(/^\w{6,}$/)]);
  });

  it('saves an e-reader’s address, refusing any other, and mails a book to it', async () => {
    const { page } = await world.openInTelegram('/settings');
    await page.getByRole('button', { name: /Kindle/ }).click();
    await page.getByText('approve books@example.org').waitFor();
    for (const address of ['ana@example.com', 'ana@kindle.com']) {
      await page.getByRole('textbox').fill(address);
      await page.getByRole('button', { name: 'Save' }).click();
      await (
        address.endsWith('kindle.com')
          ? page.getByRole('button', { name: address })
          : page.getByRole('alert').getByText('kindle.com')
      ).waitFor();
    }

    await page.goto(`/books/${await world.idOf('dune')}`);
    await page.getByRole('button', { name: 'To e-reader' }).click();
    await page.getByText('Mailed to ana@kindle.com').waitFor();
    expect(mail.messages).toMatchObject([
      {
        recipients: ['ana@kindle.com'],
        attachments: [{ filename: expect.stringMatching(/^Dune.*\.epub$/) }],
      },
    ]);
  });
});
