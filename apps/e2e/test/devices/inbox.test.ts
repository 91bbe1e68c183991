import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { epub, pdf } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import type { FakeUser } from '../../src';
import { useHousehold } from './household';

const emma = epub({ title: 'Emma', authors: ['Jane Austen'] });
const home = useHousehold([{ title: 'Emma', authors: ['Jane Austen'], formats: { epub: emma } }], {
  FOLLOW_QUIET_SECONDS: '0',
});

async function send(user: FakeUser, name: string, bytes: Buffer, size?: number) {
  return (await user.replyTo(user.sendDocument({ name, bytes, size }))).text;
}

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? entry.name : [],
  );
const inboxFiles = () => filesIn(join(home.product.dataDir, 'inbox'));

describe('adding a book by sending it', () => {
  const persuasion = epub({ title: 'Persuasion', authors: ['Jane Austen'] });

  it('makes it searchable and cached, tells followers, and leaves the library alone', async () => {
    const ana = await home.reader();
    await home.product.call('POST', '/api/follows', {
      as: ana,
      body: { kind: 'author', target: 'Jane Austen' },
    });
    const libraryFiles = filesIn(home.library.root);
    expect(await send(home.owner, '../../.per/sua\\sion?.EPUB', persuasion)).toBe(
      'Added “Persuasion” to the library.',
    );
    expect(inboxFiles()).toEqual([expect.stringMatching(/^[a-z ]+\.epub$/)]);
    expect(filesIn(home.library.root)).toEqual(libraryFiles);

    await ana.chat.waitFor('1 new book for you');
    await home.product.restart();
    const bookId = await home.bookId('persuasion');
    await home.product.call('POST', '/api/deliveries', { as: ana, body: { bookId } });
    await ana.chat.waitForDocument();
    expect(ana.chat.documents).toMatchObject([{ uploaded: false, size: persuasion.length }]);
    const file = await home.product.fetch(`/api/books/${bookId}/files/epub`);
    expect(Buffer.from(await file.arrayBuffer())).toEqual(persuasion);
  });

  it('recognizes a book that the inbox or a library has, under any name', async () => {
    expect(await send(home.owner, 'again.epub', persuasion)).toBe('The library already has “Persuasion”.');
    expect(await send(home.owner, 'e.epub', emma)).toBe('The library already has “Emma”.');
    expect(await send(home.owner, 'Notes_on_bees.pdf', pdf({}))).toBe(
      'Added “Notes on bees” to the library.',
    );
    expect(await send(home.owner, 'Other name.pdf', pdf({}))).toBe(
      'The library already has “Notes on bees”.',
    );
  });

  it('gives the reason for a file that it cannot take, and keeps nothing of it', async () => {
    const kept = inboxFiles();
    expect(await send(home.owner, 'holiday.mp4', Buffer.from('film'))).toContain(
      'not a book in a format that I know',
    );
    expect(await send(home.owner, 'atlas.pdf', pdf({}), 21_000_000)).toContain('The limit is 20 MB');
    expect(await send(home.owner, 'cut.epub', persuasion.subarray(0, 200))).toContain('empty or damaged');
    home.telegram.inject({ method: 'getFile', status: 502 });
    expect(await send(home.owner, 'lost.epub', epub({ title: 'Lost' }))).toContain('send it again');
    expect(inboxFiles()).toEqual(kept);
    expect(filesIn(join(home.product.dataDir, 'inbox-staging'))).toEqual([]);
    expect(home.product.logs).not.toContain(home.telegram.token);
  });

  it('takes books only from readers whom an admin allows', async () => {
    const ana = await home.reader();
    const book = epub({ title: 'Sanditon' });
    expect(await send(ana, 'sanditon.epub', book)).toContain('Only admins');
    await home.grant(ana, { mayAddBooks: true });
    expect(await send(ana, 'sanditon.epub', book)).toBe('Added “Sanditon” to the library.');
  });
});
