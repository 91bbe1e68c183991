import { ALL_LANGUAGES, type Scope } from '@anaquel/contracts';
import type { BookQuery } from '../book';
import { UNKNOWN_TAGS } from '../book-record';
import type { NameKind } from '../browse/one-name';
import type { Library } from '../libraries';
import type { NameRow, Snapshot } from '../store/snapshot';
import { fold } from '../text/fold';
import { facetOf, facetPrefix, languageFacets, nameId, wholeSeriesId } from '../text/facets';
import type { ParsedQuery } from './parse-query';

/** A book passes if it has a facet from each required group and no barred one. An empty group passes none. */
export interface Filter {
  required: NameRow[][];
  barred: NameRow[];
}

const BARRING = ['tag', 'parentTag', 'bar'] as const;

export function inUse(catalog: Snapshot, facets: string[]): NameRow[] {
  return [...new Set(facets)].flatMap((facet) => catalog.named(facet) ?? []);
}

/** The rows that "an id or a name" stands for. A tag includes those below it, and a series all its parts. */
export function namesOf(catalog: Snapshot, kind: NameKind, idOrName: string): NameRow[] {
  const ids = /^(?:[a-z0-9]{10}){1,2}$/.test(idOrName) ? [idOrName, nameId(idOrName)] : [nameId(idOrName)];
  // A series that is no longer parted still answers to the id of a part.
  if (kind === 'series' && ids.length > 1) ids.push(wholeSeriesId(idOrName));
  for (const id of ids) {
    const facet = facetPrefix(kind) + id;
    const rows = catalog.rows<NameRow>(
      'SELECT facet, name, books FROM names WHERE facet BETWEEN ? AND ?',
      facet,
      `${facet}~`,
    );
    if (kind === 'tag') rows.push(...inUse(catalog, [facetPrefix('parentTag') + id]));
    if (rows.length > 0) return rows;
  }
  return [];
}

/** What a caller may see of the libraries that are being served. */
export function scopeFilter(catalog: Snapshot, scope: Scope, served: Library[]): Filter {
  const ids = served.map(({ id }) => id).filter((id) => scope.libraries?.includes(id) ?? true);
  return catalog.derive(
    JSON.stringify([ids, scope.allowedTags, scope.alsoAllowedTags, scope.barredTags]),
    () => {
      const stored = catalog.allOf('library');
      const libraries = stored.filter(({ name }) => ids.includes(name));
      const required = libraries.length < stored.length ? [libraries] : [];
      for (const tags of [scope.allowedTags, scope.alsoAllowedTags]) {
        const facets = tags?.map((tag) => facetOf('tag', tag));
        if (facets) required.push(inUse(catalog, facets));
      }
      const barred = scope.barredTags.flatMap((tag) => BARRING.map((kind) => facetOf(kind, tag)));
      if (barred.length > 0) barred.push(facetOf('bar', UNKNOWN_TAGS));
      return { required, barred: inUse(catalog, barred) };
    },
  );
}

/** Whether `typed` is a language's name in English or in itself, or another code for it, such as `spa`. */
function namesLanguage(typed: string, tag: string): boolean {
  try {
    const nameOf = (code: string, locale: string): string =>
      fold(new Intl.DisplayNames(locale, { type: 'language' }).of(code) ?? code);
    const names = [nameOf(tag, 'en'), nameOf(tag, tag)];
    return names.includes(fold(typed)) || names[0] === nameOf(typed, 'en');
  } catch {
    return false;
  }
}

function languageGroup(catalog: Snapshot, typed: string): NameRow[] {
  const group = inUse(catalog, languageFacets(typed));
  if (group.length > 0 || typed.length < 3) return group;
  return catalog.derive(`language ${typed}`, () => {
    const bases = new Set(catalog.allOf('language').map(({ name }) => name.replace(/-.*/, '')));
    return inUse(catalog, [...bases].filter((tag) => namesLanguage(typed, tag)).flatMap(languageFacets));
  });
}

/** Adds what a request asks for to what its caller may see. */
export function narrowed(
  catalog: Snapshot,
  scope: Filter,
  query: BookQuery,
  typed: ParsedQuery,
  served: Library[],
): Filter {
  const required = [...scope.required];
  for (const kind of ['author', 'series', 'tag'] as const) {
    if (query[kind]) required.push(namesOf(catalog, kind, query[kind]));
  }
  if (query.library) {
    const wanted = query.library.toLowerCase();
    const libraries = served.filter(({ id, name }) => id === query.library || name.toLowerCase() === wanted);
    required.push(
      inUse(
        catalog,
        libraries.map(({ id }) => facetOf('library', id)),
      ),
    );
  }
  // Several typed languages are alternatives, and so are formats.
  for (const languages of [
    query.language && query.language !== ALL_LANGUAGES ? [query.language] : [],
    typed.languages.slice(0, 5),
  ]) {
    if (languages.length > 0)
      required.push(languages.flatMap((language) => languageGroup(catalog, language)));
  }
  for (const formats of [query.format ? [query.format] : [], typed.formats]) {
    if (formats.length > 0)
      required.push(
        inUse(
          catalog,
          formats.map((format) => facetOf('format', format)),
        ),
      );
  }
  return { required, barred: scope.barred };
}

export function passesNothing(filter: Filter): boolean {
  return filter.required.some((group) => group.length === 0);
}

export function passesEverything(filter: Filter): boolean {
  return filter.required.length + filter.barred.length === 0;
}

/** `facets` is a book's column of that name. */
export function passes({ required, barred }: Filter, facets: string): boolean {
  const has = ({ facet }: NameRow): boolean => facets.includes(facet);
  return required.every((group) => group.some(has)) && !barred.some(has);
}

/** The filter as a condition on a `facets` column. */
export function filterCondition({ required, barred }: Filter): { sql: string; values: string[] } {
  const hasAny = (group: NameRow[]): string =>
    `(${group.map(() => 'instr(facets, ?)').join(' OR ') || 'false'})`;
  return {
    sql: [...required.map(hasAny), `NOT ${hasAny(barred)}`].join(' AND '),
    values: [...required.flat(), ...barred].map(({ facet }) => facet),
  };
}
