import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cbz, coverImage, epub, fb2, mobi, opf, pdf, tempFolder, zip } from '@anaquel/fixtures';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { readBook } from '../src/formats';
import { writeSampleLibrary } from '../src/sample';

const folder = tempFolder();
afterAll(() => folder.remove());

function read(files: Record<string, string | Buffer>) {
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder.path, name), bytes);
  const sidecar = Object.keys(files).find((name) => name.endsWith('.opf'));
  return readBook(folder.path, { files: Object.keys(files).filter((name) => name !== sidecar), sidecar });
}
const packageOf = (fields: string, rest = '') => `<package><metadata>${fields}</metadata>${rest}</package>`;

const spec = {
  title: 'Años & <días>',
  authors: ['María Pérez', 'Luis Gil'],
  series: 'Crónicas',
  seriesIndex: 2.5,
  tags: ['Novela', 'Mar'],
  publisher: 'Faro',
  language: 'es',
  date: '1967-05-30',
  description: 'Uno.\n\nDos.',
  identifiers: { isbn: '978-0-00-000000-2' },
  cover: coverImage(),
};
const { title, authors, tags, language, description } = spec;
const basics = { title, authors, tags, language, description };
const edition = { ...basics, publisher: 'Faro', year: 1967, identifiers: { isbn: '9780000000002' } };
const everything = { ...edition, series: { name: 'Crónicas', index: 2.5 } };

const FORMATS = [
  ['two.epub', epub(spec), everything, 'zip-entry'],
  ['three.EPUB', epub({ ...spec, version: 3, chapters: 2000 }), everything, 'zip-entry'],
  ['a.fb2', fb2(spec), everything, 'fb2-binary'],
  ['a.fb2.zip', zip({ 'x.fb2': fb2({ ...spec, padding: 99_000 }) }), everything, 'fb2-binary'],
  ['a.cbz', cbz(spec), everything, 'zip-entry'],
  ['a.mobi', mobi({ ...spec, encoding: 'latin1' }), edition, 'byte-range'],
  ['a.azw3', mobi({ ...spec, drm: true }), edition, 'byte-range'],
  ['a.pdf', pdf({ ...spec, padding: 300_000 }), basics, 'pdf-page'],
] as const;

describe('every format', () => {
  it.each(FORMATS)('%s is read', async (name, bytes, metadata, coverKind) => {
    const book = await read({ [name]: bytes });
    expect(book).toMatchObject({ metadata, problems: [] });
    expect(book.cover?.kind).toBe(coverKind);
  });

  it.each(FORMATS)('%s is reported when truncated or empty', async (name, bytes) => {
    const cut = await read({ [name]: bytes.subarray(0, bytes.length / 2) });
    expect(cut.problems).toMatchObject([{ file: name, detail: expect.stringContaining('truncated') }]);
    expect((await read({ [name]: '' })).problems).toMatchObject([{ cause: 'empty', usable: false }]);
  });

  it.each(FORMATS.filter(([name]) => name !== 'three.EPUB'))('%s survives corruption', (name, bytes) =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.integer({ min: -400, max: 900 }), fc.nat(255)), { minLength: 5 }),
        async (changes) => {
          const corrupt = Buffer.from(bytes);
          for (const [at, byte] of changes) corrupt[(at + corrupt.length) % corrupt.length] = byte;
          expect((await read({ [name]: corrupt })).metadata.title).not.toBe('');
        },
      ),
      { seed: 1, numRuns: 40 },
    ),
  );
});

describe('an OPF', () => {
  const clean = opf(spec);
  const declared = (encoding: string) => clean.replace('utf-8', encoding);
  it.each([
    ['as Calibre writes it', clean],
    ['with a prefix on every element', clean.replace(/<(\/?)(package|metadata|meta|guide)\b/g, '<$1opf:$2')],
    ['in XML 1.1', clean.replace('version="1.0"', 'version="1.1"')],
    ['with a byte-order mark', `\ufeff${clean}`],
    ['in UTF-16', Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le')],
    ['in Latin-1', Buffer.from(declared('ISO-8859-1'), 'latin1')],
    ['with a bare ampersand', clean.replaceAll('&amp;', '&')],
    ['with Windows line ends', clean.replaceAll('\n', '\r\n')],
    ['in capitals', clean.replace(/<\/?[\w:]+/g, (tag) => tag.toUpperCase())],
    ['with padded values', clean.replace(/>([^<\n]+)</g, '>\n   $1\n  <')],
    ['decomposed', clean.normalize('NFD')],
    ['with CDATA', clean.replace(/<dc:title>.*</, `<dc:title><![CDATA[${title}]]><`)],
  ])('is read %s', async (_, xml) => {
    expect((await read({ 'metadata.opf': xml, 'a.txt': 'x' })).metadata).toMatchObject(everything);
    expect((await read({ 'a.epub': epub({ packageXml: xml }) })).metadata).toMatchObject(everything);
  });

  it('follows EPUB 3 refinements', async () => {
    const packageXml = packageOf(
      `<dc:title id="c">Collected</dc:title><dc:title id="m">Main</dc:title><meta refines="#m" property="title-type">main</meta>
      <dc:creator id="t">Translator</dc:creator><meta refines="#t" property="role">trl</meta><dc:creator opf:role="ill">Artist</dc:creator>
      <dc:creator id="b">Second</dc:creator><meta refines="#b" property="display-seq">2</meta>
      <dc:creator id="a">First</dc:creator><meta refines="#a" property="display-seq">1</meta>
      <meta refines="#a" property="role">ill</meta><meta refines="#a" property="role">aut</meta>
      <meta property="belongs-to-collection" id="x">Prizes</meta><meta refines="#x" property="collection-type">set</meta>
      <meta property="belongs-to-collection" id="s">Saga</meta><meta refines="#s" property="collection-type">series</meta>
      <meta refines="#s" property="group-position">0</meta>`,
      `<manifest>${'<item id="i" href="./C%6Fver.png" properties="cover-image"/>'.repeat(2)}</manifest>`,
    );
    expect(await read({ 'a.epub': epub({ packageXml, cover: spec.cover }) })).toMatchObject({
      metadata: { title: 'Main', authors: ['First', 'Second'], series: { name: 'Saga', index: 0 } },
      cover: { entry: 'OEBPS/cover.png' },
    });
  });

  it('has its cover found on the cover page', async () => {
    const book = zip({
      'a.opf': packageOf('', '<guide><reference type="cover" href="text/front.html#top"/></guide>'),
      'text/front.html': '<body><p><img src="../001.jpg"></p></body>',
      '001.jpg': spec.cover,
    });
    expect((await read({ 'a.epub': book })).cover).toMatchObject({ entry: '001.jpg' });
  });

  it('loses only its bad fields', async () => {
    const xml = opf({ ...spec, date: 'never', identifiers: { isbn: '9'.repeat(5000) } });
    const { metadata } = await read({ 'metadata.opf': xml, 'a.txt': 'x' });
    expect([metadata.title, metadata.year, metadata.identifiers]).toEqual([title, null, {}]);
  });
});

describe('the best source', () => {
  it('is the sidecar, which alone gives a UUID', async () => {
    const identifiers = { uuid: '0f8fad5b-d9cb-469f-a165-70867728950e' };
    const file = { 'a.epub': epub({ title: 'Inside', identifiers }) };
    expect(await read({ ...file, 'a.opf': opf({ title: 'Beside', identifiers }) })).toMatchObject({
      metadata: { title: 'Beside' },
      ...identifiers,
    });
    expect(await read({ ...file, 'a.opf': opf(spec).slice(0, 300) })).toMatchObject({
      metadata: { title: 'Inside' },
      uuid: null,
      problems: [{ file: 'a.opf', cause: 'bad-metadata' }],
    });
  });

  it('is chosen for each field among formats', async () => {
    const { metadata } = await read({ 'a.PDF': pdf(spec), 'a.epub': epub({ title: 'From EPUB' }) });
    expect(metadata).toMatchObject({ title: 'From EPUB', authors });
  });

  it.each(['Microsoft Word - x.doc', 'x.indd', 'Untitled', 'Document1'])(
    'is never a title like %s',
    async (title) => {
      expect((await read({ 'My_book.pdf': pdf({ title }) })).metadata.title).toBe('My book');
      const xmp =
        '<x:xmpmeta><rdf:RDF><rdf:Description><dc:title><rdf:Alt><rdf:li>Real</rdf:li><rdf:li>Vrai</rdf:li></rdf:Alt></dc:title></rdf:Description></rdf:RDF></x:xmpmeta>';
      expect((await read({ 'a.pdf': pdf({ title, xmp }) })).metadata.title).toBe('Real');
    },
  );

  it("is a MOBI's header without an EXTH title, and the name for other formats", async () => {
    expect((await read({ 'a.mobi': mobi({ fullName: 'Header' }) })).metadata.title).toBe('Header');
    expect(await read({ 'Atlas v1.2.djvu': 'x' })).toMatchObject({
      metadata: { title: 'Atlas v1.2' },
      problems: [],
    });
  });

  it('is the text of a Mobipocket book that has no MOBI header', async () => {
    const palm = Buffer.alloc(110);
    palm.write('TEXtREAd', 60);
    [palm[77], palm[81], palm[89], palm[95]] = [2, 94, 110, 2];
    // After `Tom` come a space with `T`, and a reference to the four letters before.
    const text = Buffer.from('<metadata><dc:Title>Tom\xd4om\x80\x21</dc:Title></metadata>', 'latin1');
    expect((await read({ 'a.prc': Buffer.concat([palm, text]) })).metadata.title).toBe('Tom Tom Tom');
  });

  it("is a comic's archive comment when it has no XML", async () => {
    const comment = Buffer.from(
      JSON.stringify({
        'ComicBookInfo/1.0': { series: 'Rayo', issue: 3, credits: [{ person: 'Ana', role: 'Writer' }] },
      }),
    );
    const archive = zip({ '10.png': 'x', '2.png': 'x', '__MACOSX/._1.png': 'x' });
    archive.writeUInt16LE(comment.length, archive.length - 2);
    expect(await read({ 'a.cbz': Buffer.concat([archive, comment]) })).toMatchObject({
      metadata: { title: 'Rayo #3', authors: ['Ana'] },
      cover: { entry: '2.png' },
    });
  });
});

describe('a file whose metadata is out of reach', () => {
  it.each([
    ['Book.pdf', 'encrypted', () => pdf({ title, encrypted: true })],
    ['Book.epub', 'bad-metadata', () => zip({ 'page.html': 'x' })],
    ['Book.epub', 'too-deep', () => epub({ packageXml: packageOf('<a>'.repeat(50_000)) })],
    ['Book.epub', 'too-large', () => epub({ packageXml: packageOf(' '.repeat(9e6)) })],
    ['Book.epub', 'too-large', () => epub({ packageXml: packageOf('<a/>'.repeat(250_000)) })],
    ['Book.fb2', 'too-large', () => fb2({ description: 'x'.repeat(9e6) })],
  ])('%s is listed by its name as %s', async (name, cause, build) => {
    expect(await read({ [name]: build() })).toMatchObject({
      metadata: { title: 'Book' },
      problems: [{ cause, usable: true }],
    });
  });

  it('is not offered if it cannot be opened', async () => {
    expect((await readBook(folder.path, { files: ['gone.epub'] })).problems).toMatchObject([
      { cause: 'unreadable', usable: false },
    ]);
  });
});

it('the sample is 25 marked books with covers, written once', async () => {
  const root = join(folder.path, 'sample');
  mkdirSync(root);
  writeSampleLibrary(root);
  const stamps = () => readdirSync(root).map((name) => statSync(join(root, name)).ctimeMs);
  const before = stamps();
  const books = await Promise.all(readdirSync(root).map((name) => readBook(root, { files: [name] })));
  writeSampleLibrary(root);
  expect(stamps()).toEqual(before);
  expect(books).toHaveLength(25);
  for (const { metadata, cover, problems } of books) {
    expect(metadata.description).toMatch(metadata.language === 'es' ? /una muestra/ : /a sample/);
    expect([metadata.authors.length, typeof metadata.year, cover?.kind, problems]).toEqual([
      1,
      'number',
      'zip-entry',
      [],
    ]);
  }
});
