import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { useFake } from './bot-client';

const book = new File(['words'], 'Dune.epub');

describe('the fake Bot API: files', () => {
  const fake = useFake();
  const uploadAs = (disposition: string) =>
    fake.post(`sendDocument?chat_id=${fake.ana.id}`, {
      headers: { 'content-type': 'multipart/form-data; boundary=x' },
      body: `--x\r\nContent-Disposition: form-data; name="document"; ${disposition}\r\n\r\nwords\r\n--x--\r\n`,
    });

  it('hashes a large upload without keeping it, and sends it again by id', async () => {
    const bytes = Buffer.alloc(5_000_000, 'book');
    const { result } = await fake.upload('sendDocument', { document: new File([bytes], 'Dune.pdf') });
    await fake.call('sendDocument', { document: result.document.file_id, caption: 'again' });
    const file = {
      name: 'Dune.pdf',
      size: bytes.length,
      sha256: createHash('sha256').update(bytes).digest('hex'),
    };
    expect(fake.ana.chat.documents).toMatchObject([
      { ...file, uploaded: true },
      { ...file, uploaded: false, caption: 'again' },
    ]);
    expect(fake.telegram.documents[0]?.bytes).toBeUndefined();
  });

  it("refuses another bot's id, a malformed one, and empty or oversized files", async () => {
    const { file_id } = (await fake.upload('sendDocument', { document: book })).result.document;
    fake.telegram.replaceBot();
    expect((await fake.call('sendDocument', { document: file_id })).description).toMatch(
      /wrong file identifier/,
    );
    expect((await fake.call('sendDocument', { document: 'x' })).description).toMatch(/Wrong string length/);
    expect((await fake.call('sendDocument')).description).toMatch(/no document in the request/);
    expect((await fake.upload('sendDocument', { document: new File([], 'a') })).description).toMatch(
      /non-empty/,
    );
    const huge = new File([Buffer.alloc(50_000_001)], 'a.pdf');
    expect((await fake.upload('sendDocument', { document: huge })).status).toBe(413);
  });

  it.each([
    ['filename="Años: ¿qué?.epub"', 'Años   qué.epub'],
    ['filename="a/b/100%25 \\"x\\".epub"', '100%  x.epub'],
    [`filename="${'é'.normalize('NFD').repeat(70)}.epub"`, `${'e'.repeat(64)}.epub`],
    ["filename=plain.epub; filename*=UTF-8''other.epub", 'plain.epub'],
  ])('names the upload %s', async (disposition, name) => {
    expect((await uploadAs(disposition)).result.document.file_name).toBe(name);
  });

  it('answers a bare quote in a name with an empty 400', async () => {
    expect(await uploadAs('filename="a"b.epub"')).toEqual({ status: 400 });
  });

  it.each([
    [320, true],
    [321, false],
  ])('keeps a thumbnail of %i px: %s', async (height, hasThumbnail) => {
    const jpeg = await sharp({ create: { width: 9, height, channels: 3, background: 'red' } })
      .jpeg()
      .toBuffer();
    const files = { document: book, cover: new File([jpeg], 'cover.jpg') };
    await fake.upload('sendDocument', files, { thumbnail: 'attach://cover' });
    expect(fake.telegram.documents).toMatchObject([{ hasThumbnail }]);
  });

  async function fileOf(size?: number) {
    fake.ana.sendDocument({ name: 'a.epub', bytes: Buffer.from('words'), size });
    const [update] = (await fake.call('getUpdates', { offset: -1 })).result;
    return fake.call('getFile', { file_id: update.message.document.file_id });
  }

  it('lets the bot download up to 20 MB', async () => {
    const { url, token } = fake.telegram;
    const download = await fetch(`${url}/file/bot${token}/${(await fileOf()).result.file_path}`);
    expect(await download.text()).toBe('words');
    expect((await fileOf(20_971_521)).description).toBe('Bad Request: file is too big');
  });

  it('works with paths as an own server', async () => {
    fake.telegram.local = true;
    const path = (await fileOf(20_971_521)).result.file_path;
    expect(readFileSync(path, 'utf8')).toBe('words');
    expect(
      (await fake.call('sendDocument', { document: pathToFileURL(path).href })).result.document.file_size,
    ).toBe(5);
    expect((await fake.call('sendDocument', { document: `file://${path}-gone` })).description).toMatch(
      /real file path/,
    );
  });
});
