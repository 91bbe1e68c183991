import type { Book, ReadingPreferences } from '../book';
import { type Filter, inUse } from '../search/filter';
import { matchExpression } from '../search/match-expression';
import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { facetOf, languageFacets } from '../text/facets';

/**
 * The filter, kept to the reader's languages and to books of no known language. It stays as it is when the
 * request names a language, or when nothing would be left: an author's page is never empty.
 */
export function inReadingLanguages(
  catalog: Snapshot,
  filter: Filter,
  { language, preferences }: { language?: string; preferences?: ReadingPreferences },
): Filter {
  const languages = preferences?.readingLanguages ?? [];
  if (language || languages.length === 0) return filter;
  const group = inUse(catalog, [...languages.flatMap(languageFacets), facetOf('noLanguage', '')]);
  const kept = { ...filter, required: [...filter.required, group] };
  const anyLeft = catalog.value(
    `SELECT 1 FROM body CROSS JOIN books ON num = body.rowid WHERE body MATCH ? AND id ${NOT_HIDDEN}`,
    matchExpression(catalog, [], kept),
  );
  return anyLeft ? kept : filter;
}

export function isReadBy({ language }: Book, { readingLanguages = [] }: ReadingPreferences): boolean {
  return !language || readingLanguages.length === 0 || readingLanguages.includes(language.replace(/-.*/, ''));
}
