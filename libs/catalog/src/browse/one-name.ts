import type { NameCount } from '@anaquel/contracts';
import { type Filter, namesOf, passesEverything } from '../search/filter';
import { anyFacet, matchExpression } from '../search/match-expression';
import { LIMIT } from '../store/prepared-sql';
import { type NameRow, NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { facetPrefix, idOfFacet, nameId, parentTags, partOfSeries } from '../text/facets';
import { booksBelow } from './tag-tree';

export type NameKind = 'author' | 'series' | 'tag';

/** How many books a scope sees of one name, or of several that share no book, counting no further than `atMost`. */
export function visibleBooks(
  catalog: Snapshot,
  scope: Filter,
  names: NameRow | NameRow[],
  atMost?: number,
): number {
  const clause = anyFacet([names].flat());
  if (clause.books === 0 || (passesEverything(scope) && !catalog.hidesBooks)) return clause.books;
  const unhidden = catalog.hidesBooks
    ? `AND (SELECT id FROM books WHERE num = body.rowid) ${NOT_HIDDEN}`
    : '';
  return catalog.value<number>(
    `SELECT count(*) FROM (SELECT 1 FROM body WHERE body MATCH ? ${unhidden} ${LIMIT})`,
    matchExpression(catalog, [clause], scope),
    atMost ?? clause.books,
  )!;
}

/** A tag's place in the tree. */
export function asTreeNode(catalog: Snapshot, scope: Filter, tag: NameCount): NameCount {
  const parent = parentTags(tag.name).at(-1);
  return {
    ...tag,
    label: parent ? tag.name.slice(parent.length + 1) : tag.name,
    ...(parent && { parent: { id: nameId(parent), name: parent } }),
    ...(visibleBooks(catalog, scope, booksBelow(catalog, tag.name), 1) > 0 && { hasChildren: true }),
  };
}

/** A series that shares its name with another is told apart by its author. */
export function withAuthor(catalog: Snapshot, scope: Filter, series: NameCount): NameCount {
  const part = partOfSeries(series.id);
  const author = part && catalog.named(facetPrefix('author') + part);
  return author && visibleBooks(catalog, scope, author, 1) > 0 ? { ...series, by: author.name } : series;
}

/** A tag's books include those of the tags below it. The old id of a parted series stands for all its parts. */
export function oneName(
  catalog: Snapshot,
  scope: Filter,
  kind: NameKind,
  idOrName: string,
  atMost?: number,
): NameCount | null {
  const rows = namesOf(catalog, kind, idOrName);
  const books = visibleBooks(catalog, scope, rows, atMost);
  if (books === 0) return null;
  const { facet, name } = rows[0]!;
  const isPart = kind === 'series' && idOfFacet(facet) === idOrName;
  const found = { id: isPart ? idOrName : nameId(name), name, books };
  return kind === 'tag' ? asTreeNode(catalog, scope, found) : withAuthor(catalog, scope, found);
}
