import { fold, UNSPACED } from './fold';

const SUFFIX = /^(?:[js]r|ii|iii|iv|ph\.?d|m\.?d|inc|esq)\.?$/i;
const TITLE = /^(?:mrs?|ms|dr|prof|sir)\.?$/i;
const FAMILY_NAME_FIRST = new RegExp(`^${UNSPACED}`, 'u');

/** What stands in for a name when a book has many authors, or none that is known. */
export const NOBODY =
  `various, various authors, anonymous, anon, unknown, anónimo, anonyme, anonym, varios, varios autores,
  vv. aa., aa. vv., vários, autori vari, collectif, verschiedene, diverse, коллектив авторов, аноним, 佚名, 作者不詳`.split(
    /,\s+/,
  );
export const FOLDED_NOBODY = new Set(NOBODY.map(fold));

/** `Marta Olmo` as `Olmo, Marta`, by Calibre's default rule. For a source that does not say how a name sorts. */
export function surnameFirst(name: string): string {
  if (name.includes(',') || FAMILY_NAME_FIRST.test(name)) return name;
  const words = name.replace(/\s*[([].*?[)\]]/g, '').split(' ');
  while (TITLE.test(words[0] ?? '')) words.shift();
  const suffixes = words.splice(words.findLastIndex((word) => !SUFFIX.test(word)) + 1);
  const surname = words.pop();
  if (!surname) return name;
  return words.length > 0 ? `${surname}, ${[...words, ...suffixes].join(' ')}` : surname;
}

/** The same for `Mary Wollstonecraft Shelley`, `M. Shelley` and `Shelley, Mary`. Empty if it names nobody. */
export function authorKey(name: string): string {
  const [surname = '', given = ''] = surnameFirst(name).split(',').map(fold);
  if (FOLDED_NOBODY.has(fold(name))) return '';
  return given ? `${surname.slice(surname.lastIndexOf(' ') + 1)} ${given[0]}` : surname;
}
