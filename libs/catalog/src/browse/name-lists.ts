import type { NameCount, NamesQuery, Page } from '@anaquel/contracts';
import { readCursor, writeCursor } from '../search/cursor';
import { type Filter, passesEverything } from '../search/filter';
import { matchExpression } from '../search/match-expression';
import { LIMIT } from '../store/prepared-sql';
import { type NameRow, NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { foldName } from '../text/fold';
import { titleKey } from '../text/head-words';
import { idOfFacet, facetPrefix, facetsOfIdOrName } from '../text/facets';
import type { ScopedCounts } from './scoped-names';

export type NameKind = 'author' | 'series' | 'tag';

/** A name filter that matches more than this is applied while walking the list, rather than by sorting. */
const MAX_SORTED = 2000;
const MAX_FILTER_WORDS = 16;

function present({ facet, name, books }: NameRow): NameCount {
  return { id: idOfFacet(facet), name, books };
}

export function nameList(
  catalog: Snapshot,
  counts: ScopedCounts | null,
  kind: NameKind,
  { q, sort = 'name', cursor, limit, offset }: Partial<NamesQuery> & { limit: number; offset: number },
): Page<NameCount> {
  const prefix = facetPrefix(kind);
  const starts = q?.trim() ? [...new Set(foldName(q).split(' '))].slice(0, MAX_FILTER_WORDS) : [];
  const matches =
    starts.length > 0 &&
    catalog.json<number[]>(
      `SELECT json_group_array(rowid) FROM (SELECT rowid FROM name_index WHERE name_index MATCH ? LIMIT ${MAX_SORTED})`,
      [...starts.map((start) => `"${start}"*`), prefix].join(' AND '),
    );
  const few = matches && matches.length < MAX_SORTED ? JSON.stringify(matches) : null;

  // A name may be longer than a cursor, which therefore holds its facet and, in case it goes, its beginning.
  const [place = -Infinity, facet = '', beginning = ''] = cursor ? readCursor(sort, cursor).position : [];
  const words = catalog.value<string>('SELECT words FROM names WHERE facet = ?', facet) ?? beginning;
  const [columns, ...position] = sort === 'name' ? ['words', words] : ['place, words', place, words];
  const conditions = [
    `(${columns}) > (${position.map(() => '?').join()})`,
    ...starts.map(() => 'instr(words, ?)'),
  ];

  const values: unknown[] = [];
  const select = (table: string, condition: string, ...own: unknown[]): string => {
    values.push(...(few ? [few] : []), ...own, ...position, ...starts.map((start) => ` ${start}`));
    const source = few ? `json_each(?) CROSS JOIN ${table} ON num = value` : table;
    return `SELECT facet, name, books, words, place FROM ${source} WHERE ${[condition, ...conditions].join(' AND ')}`;
  };
  const unchanged =
    'NOT EXISTS (SELECT 1 FROM scoped_names AS scoped WHERE scope_id = ? AND scoped.num = names.num)';
  const selects = counts
    ? [select('scoped_names', 'scope_id = ? AND books > 0', counts.id)]
    : [select('names', 'kind = ?', prefix)];
  if (counts && !counts.complete)
    selects.push(select('names', `kind = ? AND ${unchanged}`, prefix, counts.id));

  const rows = catalog.rows<NameRow & { words: string }>(
    `${selects.join(' UNION ALL ')} ORDER BY ${columns} ${LIMIT} OFFSET ? + 0`,
    ...values,
    limit + 1,
    offset,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(present),
    nextCursor: last
      ? writeCursor(sort, { position: [-last.books, last.facet, titleKey(last.words)], edits: [] })
      : null,
  };
}

/** How many of a facet's books a scope sees, counting no further than `atMost`. */
export function visibleBooks(catalog: Snapshot, scope: Filter, name: NameRow, atMost = name.books): number {
  if (passesEverything(scope) && !catalog.hidesBooks) return name.books;
  const unhidden = catalog.hidesBooks
    ? `AND (SELECT id FROM books WHERE num = body.rowid) ${NOT_HIDDEN}`
    : '';
  return catalog.value<number>(
    `SELECT count(*) FROM (SELECT 1 FROM body WHERE body MATCH ? ${unhidden} ${LIMIT})`,
    matchExpression(catalog, [{ expression: name.facet, books: name.books }], scope),
    atMost,
  )!;
}

export function oneName(
  catalog: Snapshot,
  scope: Filter,
  kind: NameKind,
  idOrName: string,
): NameCount | null {
  const [name] = facetsOfIdOrName(kind, idOrName).flatMap((facet) => catalog.named(facet) ?? []);
  const books = name ? visibleBooks(catalog, scope, name) : 0;
  return name && books > 0 ? present({ ...name, books }) : null;
}
