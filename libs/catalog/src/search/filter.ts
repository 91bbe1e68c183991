import type { Scope } from '@anaquel/contracts';
import type { BookQuery } from '../book';
import { UNKNOWN_TAGS } from '../book-record';
import type { Library } from '../libraries';
import type { NameRow, Snapshot } from '../store/snapshot';
import { fold } from '../text/fold';
import { facetOf, facetsOfIdOrName } from '../text/facets';
import type { ParsedQuery } from './parse-query';

/** A book passes if it has a facet from each required group and no barred one. An empty group passes none. */
export interface Filter {
  required: NameRow[][];
  barred: NameRow[];
}

const BARRING = ['tag', 'parentTag', 'bar'] as const;

function inUse(catalog: Snapshot, facets: string[]): NameRow[] {
  return [...new Set(facets)].flatMap((facet) => catalog.named(facet) ?? []);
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
  const withRegions = (tag: string): string[] => [facetOf('language', tag), facetOf('parentLanguage', tag)];
  const group = inUse(catalog, withRegions(typed));
  if (group.length > 0 || typed.length < 3) return group;
  return catalog.derive(`language ${typed}`, () => {
    const bases = new Set(catalog.allOf('language').map(({ name }) => name.replace(/-.*/, '')));
    return inUse(catalog, [...bases].filter((tag) => namesLanguage(typed, tag)).flatMap(withRegions));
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
    if (query[kind]) required.push(inUse(catalog, facetsOfIdOrName(kind, query[kind])));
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
  // A book has one language, so several typed ones are alternatives; so, for symmetry, are formats.
  for (const languages of [query.language ? [query.language] : [], typed.languages.slice(0, 5)]) {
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

/** The filter as a condition on a `facets` column. */
export function filterCondition({ required, barred }: Filter): { sql: string; values: string[] } {
  const hasAny = (group: NameRow[]): string =>
    `(${group.map(() => 'instr(facets, ?)').join(' OR ') || 'false'})`;
  return {
    sql: [...required.map(hasAny), `NOT ${hasAny(barred)}`].join(' AND '),
    values: [...required.flat(), ...barred].map(({ facet }) => facet),
  };
}
