import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pdf, rar4, rar5, tempFolder, zip } from '@anaquel/fixtures';
import { comicPages, openArchive, OpenFile } from '@anaquel/formats';
import fc from 'fast-check';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { readBook } from '../src/formats';

const folder = tempFolder();
afterAll(() => folder.remove());

function read(name: string, bytes: Buffer) {
  writeFileSync(join(folder.path, name), bytes);
  return readBook(folder.path, { files: [name] });
}

const info = (fields: string) => ({ 'ComicInfo.xml': `<ComicInfo>${fields}</ComicInfo>` });
const entries = {
  'página 10.png': 'later\n',
  'página 2.png': 'first\n',
  ...info('<Title>The Gate</Title><Series>Lantern Keep</Series><Number>1</Number><Writer>Ian Voss</Writer>'),
};
const ARCHIVES = Object.entries({
  zip: zip(entries),
  'RAR 4': rar4(entries),
  'RAR 5': rar5(entries),
  'solid RAR 5': rar5(entries, { solid: true }),
  // The same entries, packed by 7-Zip.
  '7z': readFileSync(join(import.meta.dirname, 'gate.cb7')),
});

describe.each(ARCHIVES)('a comic that is really a %s archive', (_, bytes) => {
  it.each(['a.cbz', 'a.cbr', 'a.cb7'])('gives its metadata and first page as %s', async (name) => {
    const { cover, ...book } = await read(name, bytes);
    expect(book).toMatchObject({
      metadata: { title: 'The Gate', authors: ['Ian Voss'], series: { name: 'Lantern Keep', index: 1 } },
      problems: [],
    });
    const file = new OpenFile(join(folder.path, name));
    onTestFinished(() => file.close());
    expect(String((await openArchive(file)).read((cover as any).entry, 100))).toBe('first\n');
  });

  it('is reported when it is cut off', async () => {
    expect((await read('cut.cbr', bytes.subarray(0, -40))).problems).toHaveLength(1);
  });

  it('survives corruption', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1 }),
        async (changes) => {
          const corrupt = Buffer.from(bytes);
          for (const [at, byte] of changes) corrupt[at] = byte;
          expect((await read('bad.cbr', corrupt)).metadata.title).not.toBe('');
        },
      ),
      { seed: 1, numRuns: Number(process.env['FUZZ_RUNS'] ?? 25) },
    ));
});

it.each([rar4, rar5])('finds every page of a RAR archive, whatever its name (%#)', async (rar) => {
  const pages = { '1.png': 'a'.repeat(300), '第一話/1.png': 'b', '第二話/1.png': 'c' };
  writeFileSync(join(folder.path, 'pages.cbr'), rar(pages));
  const file = new OpenFile(join(folder.path, 'pages.cbr'));
  onTestFinished(() => file.close());
  const archive = await openArchive(file);
  expect(
    comicPages(archive)
      .map((page) => String(archive.read(page, 999)))
      .sort(),
  ).toEqual(Object.values(pages));
});

it.each([
  ['<Volume>10</Volume>', 10],
  ['<Volume>2</Volume><Number>7</Number>', 7],
  ['<Volume>1987</Volume>', null],
  ['<Volume>-1</Volume>', null],
])('numbers a comic with %s as %s', async (fields, index) => {
  const { metadata } = await read('comic.cbz', zip(info(`<Series>Moss Valley</Series>${fields}`)));
  expect(metadata.series).toEqual({ name: 'Moss Valley', index });
});

it('reads the titles of DOCX and ODT files, and an author only beside a title', async () => {
  const docx = (title: string) =>
    zip({
      'docProps/core.xml': `<cp:p><dc:title>${title}</dc:title><dc:creator>Marta Olmo</dc:creator></cp:p>`,
    });
  const odt = zip({
    'meta.xml':
      '<office:meta><dc:title>Nets</dc:title><meta:initial-creator>Marta Olmo</meta:initial-creator><dc:creator>Typist</dc:creator></office:meta>',
  });
  expect((await read('a.docx', docx('Nets'))).metadata).toMatchObject({
    title: 'Nets',
    authors: ['Marta Olmo'],
  });
  expect((await read('a.odt', odt)).metadata).toMatchObject({ title: 'Nets', authors: ['Marta Olmo'] });
  expect((await read('Notes.docx', docx(''))).metadata).toMatchObject({ title: 'Notes', authors: [] });
});

it('reads the series that Calibre wrote in a PDF', async () => {
  const xmp =
    '<x:xmpmeta><rdf:RDF><rdf:Description><calibre:series rdf:parseType="Resource"><rdf:value>Harbour Tales</rdf:value>' +
    '<calibreSI:series_index>2.00</calibreSI:series_index></calibre:series></rdf:Description></rdf:RDF></x:xmpmeta>';
  const { metadata } = await read('a.pdf', pdf({ title: 'Winter Ferry', xmp }));
  expect(metadata.series).toEqual({ name: 'Harbour Tales', index: 2 });
});
