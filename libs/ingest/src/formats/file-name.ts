import { looseName } from '@anaquel/formats';
import type { RawMetadata } from '../metadata';

const SIGN = String.raw`(?:#|(?<![\p{L}\p{N}])(?:v|vol|volumen?|t|tom[eo]|band|book|libro|livre|том|книга|no|issue|c|ch|chapter)\.?)\s*`;
const NUMBER = String.raw`(?<number>\d{1,4}(?:\.\d{1,2})?)`;
const SERIES = String.raw`(?<series>(?:(?! - ).)*?)`;
const pattern = (source: string): RegExp => new RegExp(`^${source}$`, 'iu');

/** `Title (Series #2)`, `[Series 2] Title`, `Series v02 - Title`. */
const SIGNED = [
  pattern(String.raw`(?<title>.+?) \(${SERIES},? ${SIGN}${NUMBER}\)`),
  pattern(String.raw`\[${SERIES},? (?:${SIGN})?${NUMBER}\](?: -)? (?<title>.+)`),
  pattern(String.raw`${SERIES}[ ,-]*${SIGN}${NUMBER}(?:(?: -|[.:]) (?<title>.+))?`),
];
/** `Series 02 - Title`, `02. Title`, `Series 002`: a number with no sign, which is as often a part of the title. */
const BARE = pattern(String.raw`(?:${SERIES}(?: -)? )?${NUMBER}(?:(?: -|\.) (?<title>.+))?`);
/** The year and the scanner's name, after a comic's number. */
const TRAILING_NOTES = /(?<=\d)(?:\s*[([][^()[\]]*[)\]])+$/;

const PERSON =
  /^(?:\p{Lu}(?:\.|[\p{Ll}'’][\p{L}'’-]*,?)?(?: |(?<=\.))(?:(?:de|del|la|van|von|der|da|di) )*){1,3}\p{Lu}[\p{Ll}'’][\p{L}'’-]*$/u;
const NOT_A_PERSON =
  /\b(?:the|an?(?!\.)|el|l[ao]s|les|der|die|das|of|and|in|to|for|my|new|part|book|books|volume|edition|series|guide|manual|reference|notes|fiction|stories|tales|novels?|works|collection|complete|library|comics|fantasy|report|draft|copy)\b/i;
/** `Olmo, Marta` and `J. R. Olmo` can be nothing else. */
const SURELY_A_PERSON = /^[^ ]+, |\p{Lu}\./u;
const SHELF =
  /^(?:e?-?books|comics|manga|library|downloads?|documents|new|misc|other|unsorted|fiction|libros|книги|.)$/i;

function isPerson(text: string | undefined): text is string {
  return text !== undefined && PERSON.test(text) && !NOT_A_PERSON.test(text);
}

function same(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && looseName(a) === looseName(b);
}

function numbered(name: string, folders: string[], isComic: boolean): RawMetadata | undefined {
  const text = name.replace(TRAILING_NOTES, '');
  const signed = SIGNED.map((form) => form.exec(text)).find(Boolean);
  const { series, number, title } = (signed ?? BARE.exec(text))?.groups ?? {};
  if (!number) return undefined;
  const depth = folders.findLastIndex((folder) => SIGNED[2]?.exec(folder)?.groups?.['series'] !== '');
  const folder = SHELF.test(folders[depth] ?? '') ? undefined : folders[depth];
  const counts = /^0\d/.test(number) || isComic || (series ? same(series, folder) : title !== undefined);
  if (!signed && !(counts && (number.startsWith('0') || Number(number) < 1000))) return undefined;
  if (!series && !folder) return undefined;
  const above = (!series || same(series, folder)) && !isComic ? folders[depth - 1] : undefined;
  return {
    title: title ?? (series ? text : [...folders.slice(depth), text].join(' ')),
    series: series || folder,
    seriesIndex: number,
    authors: isPerson(above) ? [above] : [],
  };
}

/** `Author - Title` or `Title - Author`, where only one side can be a person, or a folder says which is. */
function authorIn(parts: string[], folders: string[]): 'first' | 'last' | undefined {
  const sides = { first: parts[0], last: parts.at(-1) };
  const people = (['first', 'last'] as const).filter((side) => parts.length > 1 && isPerson(sides[side]));
  if (people.length < 2) return people[0];
  return (
    folders.map((folder) => people.find((side) => same(sides[side], folder))).find(Boolean) ??
    people.find((side) => SURELY_A_PERSON.test(sides[side] ?? '')) ??
    (parts.length > 2 ? 'first' : undefined)
  );
}

/** What a file's name and its folders, outermost first, plainly say of a book. In doubt the name is the title. */
export function readFileName(stem: string, folderNames: string[], isComic: boolean): RawMetadata {
  const [name = '', ...folders] = [stem, ...folderNames].map((text) =>
    text
      .replace(/\.zip$/i, '')
      .replaceAll('_', ' ')
      .trim(),
  );
  const parts = name.split(' - ');
  const volume = numbered(name, folders, isComic);
  const side = volume || isComic ? undefined : authorIn(parts, folders);
  const author = side && (side === 'first' ? parts.shift() : parts.pop());
  const rest = parts.join(' - ');
  const found =
    volume ??
    (author
      ? numbered(
          rest,
          folders.filter((folder) => !same(folder, author)),
          isComic,
        )
      : undefined);
  const shelved = folders.filter((folder) => isPerson(folder) && SURELY_A_PERSON.test(folder)).slice(-1);
  return {
    title: rest,
    ...found,
    authors: author ? [author] : found?.authors?.length ? found.authors : shelved,
  };
}
