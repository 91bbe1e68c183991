import { expect, test } from 'vitest';
import { readFileName } from '../src/formats/file-name';

function said(path: string) {
  const folders = path.split('/');
  const [, stem, format] = /(.*)\.(\w+)$/.exec(folders.pop()!)!;
  const { title, series, seriesIndex, authors } = readFileName(stem!, folders, format === 'cbz');
  return [title, series && `${series} ${Number(seriesIndex)}`, authors?.join()]
    .map((part) => part ?? '')
    .join('|');
}

test.each([
  ['Lantern Keep/v01.cbz', 'Lantern Keep v01|Lantern Keep 1|'],
  ['Manga/Lantern Keep/12.cbz', 'Lantern Keep 12|Lantern Keep 12|'],
  ['Lantern Keep/Volume 2/Chapter 14.5.cbz', 'Lantern Keep Volume 2 Chapter 14.5|Lantern Keep 14.5|'],
  ['Lantern_Keep_003_(2019)_(Digital).cbz', 'Lantern Keep 003|Lantern Keep 3|'],
  ['Lantern Keep Vol. 3.pdf', 'Lantern Keep Vol. 3|Lantern Keep 3|'],
  ['Lantern Keep #4 - The Gate.cbz', 'The Gate|Lantern Keep 4|'],
  ['Маяк/Том 2.pdf', 'Маяк Том 2|Маяк 2|'],
  ['Marta Olmo/Harbour Tales/02 - Winter Ferry.txt', 'Winter Ferry|Harbour Tales 2|Marta Olmo'],
  ['Harbour Tales - 02 - Winter Ferry.txt', 'Winter Ferry|Harbour Tales 2|'],
  ['Marta Olmo - Harbour Tales 02 - Winter Ferry.txt', 'Winter Ferry|Harbour Tales 2|Marta Olmo'],
  ['Marta Olmo - [Harbour Tales 2] - Winter Ferry.txt', 'Winter Ferry|Harbour Tales 2|Marta Olmo'],
  ['Winter Ferry (Harbour Tales, #2).txt', 'Winter Ferry|Harbour Tales 2|'],
  ['Marta Olmo - The Salt Road.txt', 'The Salt Road||Marta Olmo'],
  ['The Salt Road - Ursula K. Le Guin.txt', 'The Salt Road||Ursula K. Le Guin'],
  ['Olmo, Marta - Winter Ferry.txt', 'Winter Ferry||Olmo, Marta'],
  ['Marta Olmo/Winter Ferry (7)/Winter Ferry - Marta Olmo.txt', 'Winter Ferry||Marta Olmo'],
  ['J. R. Olmo/Nets.txt', 'Nets||J. R. Olmo'],
])('%s says %s', (path, expected) => {
  expect(said(path)).toBe(expected);
});

test.each([
  'Fahrenheit 451.txt',
  'Novels/Catch-22.txt',
  'Novels/1984.txt',
  'Taxes/Return 2019.pdf',
  'Science Fiction/Dune - Part One.txt',
  'Marta Olmo - Winter Ferry.txt',
  'Downloads/01 - Notes.txt',
  'Comics/Watchers 2049.cbz',
  'Book 1.txt',
])('%s says only its title', (path) => {
  expect(said(path)).toBe(`${/([^/]*)\.\w+$/.exec(path)![1]}||`);
});
