import { epub } from '@anaquel/fixtures';
import { describe, expect, it } from 'vitest';
import { useHousehold } from './household';

const home = useHousehold([{ title: 'Emma' }], {}, { local: true });

async function send(title: string, size?: number) {
  const sent = home.owner.sendDocument({ name: 'book.epub', bytes: epub({ title }), size });
  return (await home.owner.replyTo(sent)).text;
}

describe('adding a book through an own Bot API server', () => {
  it("takes it from the server's disk, past the cloud's limit", async () => {
    expect(await send('Persuasion', 21_000_000)).toBe('Added “Persuasion” to the library.');
  });

  it('says so when that disk is not mounted here, and logs the path without the token', async () => {
    const { telegram, owner, product } = home;
    // With no bytes, the fake names a path and puts nothing there.
    const file = { kind: 'document', name: 'lost.epub', size: 9, sha256: '', hasThumbnail: false } as const;
    const sent = owner.send({ document: { file_name: file.name, file_id: telegram.files.add(file).fileId } });
    expect((await owner.replyTo(sent)).text).toContain('send it again');
    await product.waitForLog(/Could not fetch a document.*ENOENT/);
    expect(product.logs).not.toContain(telegram.token.split(':')[1]);
  });
});
