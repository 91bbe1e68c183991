import { coverImage, epub, zip } from '@anaquel/fixtures';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { conversionsOf, convertBook } from '../src';
import { addKoboSpans } from '../src/epub/kepub';
import { findAll, parseMarkup, textOf } from '../src/markup/tree';
import { convert, FB2, METADATA, newKindleBook, openEpub, picture } from './converted';

const cover = coverImage({ width: 5, height: 7 });
const old = {
  title: 'Old',
  authors: ['Typo'],
  series: 'Wrong',
  seriesIndex: 9,
  language: 'es',
  publisher: 'Faro',
};

function describedAs(bytes: Buffer) {
  const { files, tree } = openEpub(bytes);
  const path = Object.keys(files).find((name) => name.endsWith('.opf'))!;
  const all = (name: string) => findAll(tree(path), name);
  const meta = (name: string) =>
    all('meta').find(({ attributes }) => attributes['name'] === name)?.attributes['content'];
  const href = all('item').find(({ attributes }) => attributes['id'] === meta('cover'))?.attributes['href'];
  return {
    title: all('title').map(textOf).join(),
    authors: all('creator').map(textOf),
    series: { name: meta('calibre:series'), index: Number(meta('calibre:series_index')) },
    language: textOf(all('language')[0]),
    cover: files[path.replace(/[^/]*$/, href ?? '')],
  };
}

describe.each([
  ['fb2', FB2],
  ['azw3', newKindleBook()],
  ['txt', 'A short book.'],
  ['epub', epub({ ...old, cover: picture })],
  ['epub', epub({ ...old, language: undefined })],
])('a copy made from %s (%#)', (from, source) => {
  it.each(['epub', 'kepub'])("carries the catalogue's metadata and cover as %s", async (to) => {
    const bytes = await convert(from, source, { to, cover });
    expect(describedAs(bytes)).toEqual({ ...METADATA, cover });
    expect(bytes.toString('latin1', 30, 58)).toBe('mimetypeapplication/epub+zip');
  });

  it('has the same bytes in another process, at another time and in another time zone', async () => {
    const first = await convert(from, source, { to: 'kepub' });
    vi.stubEnv('TZ', 'Pacific/Auckland');
    expect(await convert(from, source, { to: 'kepub' }, convertBook)).toEqual(first);
    vi.unstubAllEnvs();
  });
});

describe('an EPUB', () => {
  it("loses its old series and keeps what is not the catalogue's", async () => {
    const source = epub({ ...old, version: 3, chapters: 2 });
    const { files } = openEpub(await convert('epub', source));
    expect(String(files['OEBPS/content.opf'])).not.toMatch(/Old|Typo|Wrong/);
    expect(String(files['OEBPS/content.opf'])).toContain('Faro');
    expect(files['OEBPS/chapter2.xhtml']).toEqual(openEpub(source).files['OEBPS/chapter2.xhtml']);
  });

  it.each([2, 3] as const)('of version %s that needs no mending stays byte for byte', async (version) => {
    const source = epub({ ...METADATA, series: 'Harbour Tales', seriesIndex: 2.5, cover, version });
    expect(await convert('epub', source, { cover })).toEqual(source);
    expect(await convert('epub', source, { cover: picture })).not.toEqual(source);
  });

  it('is refused for DRM, with a reason that crosses from the other process, but not for a masked font', async () => {
    const lockedBy = (algorithm: string) =>
      zip({
        ...openEpub(epub(old)).files,
        'META-INF/encryption.xml': `<encryption><EncryptedData><EncryptionMethod Algorithm="${algorithm}"/></EncryptedData></encryption>`,
      });
    await expect(
      convert('epub', lockedBy('urn:aes128-cbc'), { to: 'kepub' }, convertBook),
    ).rejects.toMatchObject({
      cause: 'encrypted',
    });
    const masked = await convert('epub', lockedBy('http://www.idpf.org/2008/embedding'));
    expect(describedAs(masked).title).toBe(METADATA.title);
  });
});

describe("Kobo's spans", () => {
  const page = (body: string) => `<html><head><title>A. B.</title></head><body>${body}</body></html>`;

  it('number each sentence and picture within its paragraph, once', () => {
    const span = (id: string, text: string) => `<span class="koboSpan" id="kobo.${id}">${text}</span>`;
    const svg = '<svg><text>No.</text></svg>';
    const kepub = addKoboSpans(page(`<p>One &amp; two. Three</p><p><img src="a"/></p>${svg}`));
    const paragraphs = `<p>${span('1.1', 'One &amp; two. ')}${span('1.2', 'Three')}</p><p>${span('2.1', '<img src="a"/>')}</p>`;
    expect(kepub).toBe(page(`<div id="book-columns"><div id="book-inner">${paragraphs}${svg}</div></div>`));
    expect(addKoboSpans(kepub)).toBe(kepub);
  });

  it('never change the text', () => {
    const parts = [
      'a',
      '. ',
      '。',
      '&lt;',
      '\n',
      '<br/>',
      '<i>b! c</i>',
      '<![CDATA[<x>. y]]>',
      '<!-- d. -->',
      '$&',
      '😀',
    ];
    const text = (source: string) => textOf(parseMarkup(source, 'xml'));
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...parts)), (body) => {
        expect(text(addKoboSpans(page(body.join(''))))).toBe(text(page(body.join(''))));
      }),
      { seed: 1 },
    );
  });
});

it('offers EPUB and KEPUB for books of text, and nothing for pages', () => {
  expect(conversionsOf('fb2')).toEqual(expect.arrayContaining(['epub', 'kepub']));
  expect(conversionsOf('epub')).not.toContain('epub');
  expect([...conversionsOf('pdf'), ...conversionsOf('cbz')]).toEqual([]);
});

describe.runIf(process.env['CI'] || conversionsOf('rtf').length > 0)("with Calibre's ebook-convert", () => {
  it("makes an EPUB from RTF, with the catalogue's metadata", async () => {
    const bytes = await convert('rtf', '{\\rtf1\\ansi Salt on the road.\\par}', { cover }, convertBook);
    expect(describedAs(bytes)).toMatchObject({ title: METADATA.title, authors: METADATA.authors, cover });
    expect(Object.values(openEpub(bytes).files).join()).toContain('Salt on the road.');
  });

  it('makes an AZW3 that holds the book, and a PDF', async () => {
    const azw3 = await convert('fb2', FB2, { to: 'azw3' }, convertBook);
    expect(azw3.includes(METADATA.title)).toBe(true);
    expect(openEpub(await convert('azw3', azw3)).links()['[1]']).toBe('1 Крупная');
    expect(String(await convert('fb2', FB2, { to: 'pdf' }, convertBook))).toMatch(/^%PDF-/);
  });

  it('gives the reason when it fails', async () => {
    await expect(convert('docx', 'No document', {}, convertBook)).rejects.toMatchObject({ cause: 'damaged' });
  });
});
