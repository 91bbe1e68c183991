import { join } from 'node:path';
import { epub, fb2, type MailServer, startMailServer } from '@anaquel/fixtures';
import Database from 'better-sqlite3';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { bookOf, Stage } from './stage';

const RUSSIAN = 'Мастер и Маргарита, или Очень длинное название для одной строки заголовка';
const MISNAMED = epub({ title: 'scan_0042' });
const books = [
  { title: RUSSIAN, authors: ['Булгаков'], formats: { fb2: fb2({ title: RUSSIAN, padding: 99 }) } },
  { title: 'Mended', formats: { epub: MISNAMED, pdf: 'the pdf' } },
  bookOf('Emma'),
];
const OWNER = 4242;
const env: Record<string, string> = { MAIL_FROM: 'books@example.org', ADMIN_IDS: `${OWNER}` };

describe('mail', () => {
  let smtp: MailServer;
  beforeAll(async () => void (env['SMTP_URL'] = (smtp = await startMailServer()).url));
  const stage = new Stage(books, { env });
  afterAll(() => smtp.close());

  async function ownerOf(domain = 'kindle.com', as = stage.telegram.user()) {
    await stage.product.call('PUT', '/api/me/mail', { as, body: { address: `r${as.id}@${domain}` } });
    return as;
  }
  const mail = (as: FakeUser, title: string, format?: string) =>
    stage.product.call<any>('POST', '/api/mailings', { as, body: { bookId: stage.id(title), format } });
  const mailTo = ({ id }: FakeUser) =>
    smtp.messages.filter(({ recipients }) => recipients[0]!.startsWith(`r${id}@`));
  async function mailed(as: FakeUser, title: string, format?: string) {
    await stage.settled((await mail(as, title, format)).body.id);
    return mailTo(as).at(-1)!;
  }

  it('converts for a Kindle, under the real title, with a body in ASCII', async () => {
    const { attachments, text, subject } = await mailed(await ownerOf(), RUSSIAN);
    expect(attachments).toMatchObject([{ filename: `${RUSSIAN}.epub`, contentType: 'application/epub+zip' }]);
    expect(`${subject} ${text}`).toMatch(/^Master i Margarita[\n -~]+$/);
  });

  it('gives a PocketBook a name with no comma, on one line', async () => {
    const [attachment] = (await mailed(await ownerOf('pbsync.com'), RUSSIAN)).attachments;
    // A header is folded at a space, and a name of over 50 characters is split.
    expect(attachment!.filename).toMatch(/^Master_i[^, ]{1,37}\.epub$/);
  });

  it("carries the catalogue's title, unless the library's own file is asked for", async () => {
    const copy = unzipSync((await mailed(await ownerOf(), 'Mended')).attachments[0]!.content);
    expect(strFromU8(Object.entries(copy).find(([name]) => name.endsWith('.opf'))![1])).toContain('>Mended<');
    expect((await mailed(await ownerOf(), 'Mended', 'epub')).attachments[0]!.content).toEqual(MISNAMED);
  });

  it('keeps to the preferred format', async () => {
    const as = await ownerOf();
    await stage.product.call('PATCH', '/api/me', { as, body: { preferredFormat: 'pdf' } });
    expect((await mailed(as, 'Mended')).attachments[0]!.content.toString()).toBe('the pdf');
  });

  it('holds up nobody else when it hangs, and is not repeated when the line drops after it', async () => {
    const [ana, bea] = [await ownerOf(), await ownerOf()];
    smtp.unanswered = 1;
    await mail(ana, 'Emma');
    await expect.poll(() => mailTo(ana)).toHaveLength(1);
    await mailed(bea, 'Emma');
    smtp.dropConnections();
    await ana.chat.waitFor('did not confirm it');
    expect(mailTo(ana)).toHaveLength(1);
  });

  it('counts towards its cap through /forget, but not when it fails', async () => {
    const ana = await ownerOf();
    smtp.refusals.push(550);
    const { id } = (await mail(ana, 'Emma')).body;
    await ana.chat.waitFor('Check your address');
    await stage.product.stop();
    const state = new Database(join(stage.product.dataDir, 'state.db'));
    const row = state.prepare('SELECT * FROM deliveries WHERE id = ?').get(Number(id)) as any;
    const insert = state.prepare(
      `INSERT INTO deliveries VALUES (${Object.keys(row).map((name) => `@${name}`)})`,
    );
    for (let count = 1; count < 50; count++)
      insert.run({ ...row, id: row.id + count, status: 'sent', open: 0 });
    state.close();
    await stage.product.start();
    expect((await mail(ana, 'Mended')).status).toBe(202);
    await ana.chat.waitFor('was mailed');
    await ana.ask('/forget');
    await ana.tap(/Erase/);
    expect((await mail(await ownerOf('kindle.com', ana), 'Emma')).body.code).toBe('quota-reached');
  });

  it('tells the owner of a wrong password, and does not blame the reader', async () => {
    const [owner, ana] = [stage.telegram.user({ id: OWNER }), await ownerOf()];
    await stage.product.restart({ SMTP_URL: smtp.url.replace('owner:', 'owner:wrong') });
    await mail(ana, 'Emma');
    expect((await ana.chat.waitFor('could not be mailed')).text).not.toMatch(/address/);
    expect((await owner.chat.waitFor('SMTP_URL')).text).toContain('Wrong user name or password');
    await stage.product.restart({ SMTP_URL: smtp.url });
    await mailed(ana, 'Emma');
    await owner.chat.waitFor('can be mailed again');
  });
});
