import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fb2, tempFolder } from '@anaquel/fixtures';
import { afterAll, expect, test } from 'vitest';
import { readBook } from '../src/formats';

const folder = tempFolder();
afterAll(() => folder.remove());

async function read(name: string, bytes: string | Buffer) {
  writeFileSync(join(folder.path, name), bytes);
  const { metadata, problems } = await readBook(folder.path, { files: [name] });
  return { title: metadata.title, causes: problems.map(({ cause }) => cause) };
}

test.each(['utf16le', 'utf8'] as const)(
  'a FictionBook in %s is whole only with its end',
  async (encoding) => {
    const source = fb2({ title: 'Años', padding: 20_000 }).toString();
    const bytes = Buffer.from(`\ufeff${source.replace(/ encoding="[^"]*"/, '')}`, encoding);
    expect(await read('whole.fb2', bytes)).toEqual({ title: 'Años', causes: [] });
    expect(await read('cut.fb2', bytes.subarray(0, -40))).toEqual({ title: 'cut', causes: ['damaged'] });
  },
);

test("a short FictionBook's opening tag is not taken for its end", async () => {
  const cut = '<FictionBook><description><title-info/></description><body><section>';
  expect((await read('short.fb2', cut)).causes).toEqual(['damaged']);
});
