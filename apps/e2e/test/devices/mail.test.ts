import { type MailServer, startMailServer } from '@anaquel/fixtures';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { openBook } from '../bot/library';
import { useHousehold } from './household';

const NOVEL = Buffer.alloc(700_000, 'Muchos años después');
const env: Record<string, string> = { MAIL_FROM: 'Library <books@example.org>', MAIL_MAX_MB: '1' };
let smtp: MailServer;
beforeAll(async () => {
  smtp = await startMailServer({ maxBytes: 1_000_000 });
  env['SMTP_URL'] = smtp.url;
});
afterAll(() => smtp.close());

const home = useHousehold(
  [
    {
      title: 'Cien años: "Ñ"\r\nBcc: x@example.org',
      authors: ['García Márquez'],
      formats: { mobi: 'm', epub: NOVEL },
    },
    { title: '孫子兵法', formats: { pdf: 'the pdf' } },
    { title: 'Old comic', formats: { cbz: 'x' } },
    { title: 'Atlas', formats: { pdf: Buffer.alloc(800_000) } },
    { title: 'Emma' },
  ],
  env,
);

async function kindleOwner(grant = {}) {
  const user = await home.reader(grant);
  await user.ask(`/kindle reader${user.id}@kindle.com`);
  return user;
}

const mailTo = (user: FakeUser) =>
  smtp.messages.filter(({ recipients }) => recipients.includes(`reader${user.id}@kindle.com`));
const mail = async (user: FakeUser, title: string) =>
  home.product.call<any>('POST', '/api/mailings', { as: user, body: { bookId: await home.bookId(title) } });
const pause = (paused: boolean) => home.product.call('PATCH', '/api/admin/queue', { body: { paused } });

describe('mailing a book to an e-reader', () => {
  it('saves an address, names the sender, and mails the EPUB once under its title', async () => {
    const ana = await home.reader();
    expect((await ana.ask(`/kindle  reader${ana.id}@Kindle.com`)).text).toContain(
      'approve this one:\nbooks@example.org',
    );
    await openBook(ana, 'cien años');
    await Promise.all([ana.tap(/Mail to my e-reader/), ana.tap(/Mail to my e-reader/)]);
    await ana.chat.waitFor('was mailed to your e-reader');

    const [message, ...copies] = mailTo(ana);
    expect([message.recipients.length, message.from?.text, copies]).toEqual([1, 'books@example.org', []]);
    expect(message.attachments).toMatchObject([
      {
        filename: 'Cien años Ñ Bcc x@example.org.epub',
        contentType: 'application/epub+zip',
      },
    ]);
    expect(message.attachments[0].content.equals(NOVEL)).toBe(true);
    expect((await home.product.get<any>('/api/history', ana)).items).toHaveLength(1);
  });

  it.each([
    'ana@gmail.com',
    'ana@kindle.com.example.org',
    'a@example.org,b@kindle.com',
    'a%example.org@kindle.com',
    'kindle',
  ])('refuses the address %s', async (address) => {
    const { status, body } = await home.product.call<any>('PUT', '/api/me/mail', { body: { address } });
    expect([status, body.detail]).toEqual([
      400,
      expect.stringContaining('kindle.com, free.kindle.com, pbsync.com'),
    ]);
  });

  it('says why a format, a size, a missing address or the quota stands in the way', async () => {
    const ana = await kindleOwner({ dailyQuota: 1 });
    const answers = [
      await mail(await home.reader(), 'emma'),
      await mail(ana, 'old comic'),
      await mail(ana, 'atlas'),
    ];
    expect((await mail(ana, 'emma')).status).toBe(202);
    expect([...answers, await mail(ana, '孫子兵法')].map(({ body }) => body.code)).toEqual([
      'no-mail-address',
      'mail-format',
      'mail-too-large',
      'quota-reached',
    ]);
    await ana.chat.waitFor('was mailed');
  });

  it('tries again after a passing refusal', async () => {
    const ana = await kindleOwner();
    smtp.refusals.push(451);
    const { body } = await mail(ana, '孫子兵法');
    await ana.chat.waitFor('was mailed');
    expect(await home.product.get(`/api/deliveries/${body.id}`, ana)).toMatchObject({ status: 'sent' });
    expect(mailTo(ana).map(({ attachments }) => attachments[0].filename)).toEqual(['孫子兵法.pdf']);
  });

  it('tells of a lasting refusal at once, and mails again when an admin retries', async () => {
    const ana = await kindleOwner();
    smtp.refusals.push(550);
    const { body } = await mail(ana, 'emma');
    await ana.chat.waitFor('could not be mailed');
    expect(mailTo(ana)).toEqual([]);
    await home.product.call('POST', `/api/admin/deliveries/${body.id}/retry`);
    await ana.chat.waitFor('was mailed');
    expect([mailTo(ana).length, ana.chat.documents]).toEqual([1, []]);
  });

  it('keeps an accepted request through kill -9, unless it is cancelled', async () => {
    const [ana, bea] = [await kindleOwner(), await kindleOwner()];
    await pause(true);
    await mail(ana, 'emma');
    await home.product.call('POST', `/api/admin/deliveries/${(await mail(bea, 'emma')).body.id}/cancel`);
    await home.product.kill();
    await home.product.start();
    await pause(false);
    await Promise.all([ana.chat.waitFor('was mailed'), bea.chat.waitFor('cancelled')]);
    expect([mailTo(ana).length, mailTo(bea).length, ana.chat.documents]).toEqual([1, 0, []]);
    expect(home.product.logs).not.toMatch(/p(@|%40)ss/);
  });

  it('takes the domains that the owner adds, and is hidden without SMTP_URL', async () => {
    const ana = await kindleOwner();
    await home.product.restart({ MAIL_DOMAINS: '@Example.org' });
    expect((await ana.ask('/kindle ana@example.org')).text).toContain('mails it to ana@example.org');
    expect((await ana.ask('/help')).text).toContain('/kindle');
    await home.product.restart({ SMTP_URL: undefined });
    expect((await ana.ask('/help')).text).not.toContain('/kindle');
    expect(await home.product.get('/api/me/mail', ana)).toMatchObject({ sender: null, address: null });
  });
});
