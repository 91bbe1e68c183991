import { describe, expect, it } from 'vitest';
import { bookOf, bytesOf, sha256, Stage } from './stage';

/** The folder as the database has it, and as the disk does. */
const folders = [
  ['100% #1?/a%20b & c+d', '100% #1?/a%20b & c+d'],
  ['.hack/Wait... what..', '.hack/Wait... what..'],
  ['Le Guin/Años', 'le guin/Años'.normalize('NFD')],
];

describe('a book in a folder with an awkward name', () => {
  const stage = new Stage(folders.map(([title]) => bookOf(title!)));

  it.each(folders)('is downloaded and sent from %s', async (title, onDisk) => {
    await stage.moveFolder(title, onDisk)(title);
    const response = await stage.product.fetch(`/api/books/${stage.id(title)}/files/epub`);
    expect(await response.text()).toBe(bytesOf(title).toString());
    expect((await stage.fetchOnce(title)).sha256).toBe(sha256(bytesOf(title)));
  });
});
