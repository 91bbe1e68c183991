import { expect, it } from 'vitest';
import { chooseFile, type FormatWish } from '../src';

function choose(formats: string[], wish: FormatWish) {
  const offer = chooseFile(
    { files: formats.map((format) => ({ format, name: '', size: 1, version: '' })) },
    wish,
  );
  return offer && (offer.converted ? `${offer.format} from ${offer.source.format}` : offer.format);
}

it.each<[string[], FormatWish, string | undefined]>([
  [['epub', 'pdf'], { preferred: 'PDF' }, 'pdf'],
  [['epub', 'pdf'], { preferred: 'mobi' }, 'epub'],
  [['epub', 'pdf'], { format: 'mobi', preferred: 'epub' }, undefined],
  [['mobi'], { preferred: null }, 'mobi'],
  [['mobi', 'fb2'], { preferred: 'epub' }, 'epub from fb2'],
  [['epub', 'txt'], { format: 'kepub' }, 'kepub from epub'],
  [['epub', 'kepub'], { format: 'kepub' }, 'kepub'],
  [['pdf'], { preferred: 'epub' }, 'pdf'],
])('of %j, the wish %j gets %s', (formats, wish, expected) => {
  expect(choose(formats, wish)).toBe(expected);
});
