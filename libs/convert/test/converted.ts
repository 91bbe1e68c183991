import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { coverImage, tempFolder } from '@anaquel/fixtures';
import { unzipSync } from 'fflate';
import { afterAll } from 'vitest';
import type { Conversion } from '../src';
import { convertBuiltIn } from '../src/built-in';
import { findAll, parseMarkup, textOf } from '../src/markup/tree';
import { kf8, type KindleOptions, mobi6 } from './kindle-books';

const folder = tempFolder();
afterAll(() => folder.remove());

export const picture = coverImage({ width: 4, height: 6 });
export const METADATA = {
  title: 'Años & <días>',
  authors: ['Marta Olmo', 'Ian Voss'],
  series: { name: 'Harbour Tales', index: 2.5 },
  language: 'es',
};

/** Converts, and opens the result as a reading app would. */
export async function convert(
  from: string,
  book: Buffer | string,
  changes: Partial<Conversion> = {},
  run = convertBuiltIn,
) {
  const [source, target] = [join(folder.path, 'source'), join(folder.path, 'target')];
  writeFileSync(source, book);
  await run({ source, from, to: 'epub', target, metadata: METADATA, ...changes });
  return readFileSync(target);
}

export function openEpub(bytes: Buffer) {
  const files = Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, data]) => [name, Buffer.from(data)]),
  );
  const tree = (name: string) => parseMarkup(String(files[name]), 'xml');
  const pages = Object.keys(files).filter((name) => /^page\d+\./.test(name));
  const bodyOf = (name: string) => findAll(tree(name), 'body')[0];
  const words = (text: string) => text.replace(/\s+/g, ' ').trim();
  /** The text from where a link leads to the end of that page. */
  const textAt = (href = '') => {
    const [page, id] = href.split('#');
    const source = String(files[page] ?? '');
    const at = id ? source.lastIndexOf('<', source.indexOf(` id="${id}"`)) : source.indexOf('<body');
    return words(source.slice(at).replace(/<[^>]*>/g, ' '));
  };
  const linksIn = (names: string[]) =>
    names.flatMap((name) => findAll(bodyOf(name), 'a')).filter(({ attributes }) => attributes['href']);
  return {
    files,
    tree,
    html: pages.map((name) => /<body[^]*/.exec(String(files[name]))![0]).join(''),
    texts: pages.map((name) => words(textOf(bodyOf(name)))),
    links: () =>
      Object.fromEntries(linksIn(pages).map((link) => [textOf(link), textAt(link.attributes['href'])])),
    contents: () =>
      linksIn(['contents.xhtml']).map((link) => [textOf(link), textAt(link.attributes['href'])]),
    pictures: pages
      .flatMap((name) => findAll(bodyOf(name), 'img'))
      .map(({ attributes }) => files[attributes['src']!]),
  };
}

export const FB2 = `<?xml version="1.0" encoding="utf-8"?>
<FictionBook xmlns:l="http://www.w3.org/1999/xlink">
<description><title-info><book-title>Old</book-title></title-info></description>
<body>
  <section><title><p>Прилив</p></title><p>Море &amp; <emphasis>соль</emphasis><a l:href="#1 note" type="note">[1]</a></p>
    <image l:href="#map"/><image l:href="#absent" alt="Lost map"/>
    <section><title><p>Ночь<a l:href="#1 note">*</a></p></title><poem><stanza><v>Тихо</v></stanza></poem></section>
  </section>
</body>
<body name="notes"><section id="1 note"><title><p>1</p></title><p>Крупная</p></section></body>
<binary id="map" content-type="image/jpeg">${picture.toString('base64')}</binary>
</FictionBook>`;

export const oldKindleBook = (packing?: KindleOptions['packing']) =>
  mobi6(
    '<html><head><guide><reference type="toc" filepos={<center>} /></guide></head><body>' +
      '<center><a filepos={<h1>}>Marea</a> <a filepos={<mbp:pagebreak />}>Redes</a></center><mbp:pagebreak/>' +
      `<h1>Uno</h1><i><p width="2em" align=justify>${'ñandú '.repeat(30)}<a filepos={<li>}>nota</a><p><img recindex="00001"></i>` +
      '<mbp:pagebreak /><h2>Dos</h2><ul>suelto<li>Gruesa</ul><script>alert(1)</script><a href="javascript:x()">fin</a></body></html>',
    { picture, packing },
  );

export const newKindleBook = (packing?: KindleOptions['packing']) =>
  kf8(
    [
      ['Marea', '<p class="a" onclick="x()">Café <a href="kindle:pos:fid:0001:off:000000000A">nota</a></p>'],
      ['Redes', '<p>Dos</p><p>Gruesa</p><img src="kindle:embed:0001?mime=image/png"/>'],
    ],
    '.a { background: url(kindle:embed:0001) }',
    { picture, packing },
  );
