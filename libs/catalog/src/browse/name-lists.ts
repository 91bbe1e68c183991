import type { NameCount, NamesQuery, Page } from '@anaquel/contracts';
import { readCursor, writeCursor } from '../search/cursor';
import { type Filter, namesOf } from '../search/filter';
import { restOfOrder, wholeOrder } from '../store/orders';
import type { NameRow, Snapshot } from '../store/snapshot';
import { surnameFirst } from '../text/author-names';
import { idOfFacet } from '../text/facets';
import { foldName } from '../text/fold';
import type { NameCounts } from './name-counts';
import { NumberSet } from './number-set';
import { asTreeNode, type NameKind, oneName, visibleBooks, withAuthor } from './one-name';
import { branchCounts, tagTree } from './tag-tree';

const MAX_FILTER_WORDS = 16;
const CURSOR_CHARACTERS = 48;
const byBooks = new WeakMap<NameCounts, Int32Array>();

export interface NameRequest extends Partial<NamesQuery> {
  kind: NameKind;
  filter: Filter;
  /** Null if the stored counts are right for the filter. */
  counts: NameCounts | null;
  /** The catalogue has changed since they were counted. */
  recount: boolean;
  limit: number;
  offset: number;
}

type Row = NameRow & { num: number; key: string; surname: string | null };

function mostBooksFirst(byName: Int32Array, counts: NameCounts): Int32Array {
  // Sorting plain numbers is several times quicker than with a comparison.
  const places = Float64Array.from(byName, (num, at) => at - (counts[num] ?? 0) * byName.length).sort();
  return Int32Array.from(
    places,
    (place) => byName[((place % byName.length) + byName.length) % byName.length]!,
  );
}

function orderOf(
  catalog: Snapshot,
  { kind, sort, tree }: NameRequest,
  counts: NameCounts | null,
): Int32Array {
  if (sort === 'surname' && kind === 'author') return wholeOrder(catalog, 'author by surname');
  if (sort === 'books' && !counts) return wholeOrder(catalog, `${kind} by books`);
  const byName = wholeOrder(catalog, tree ? 'tag tree' : `${kind} by name`);
  if (sort !== 'books' || !counts) return byName;
  if (!byBooks.has(counts))
    byBooks.set(
      counts,
      mostBooksFirst(
        byName.filter((num) => counts[num]! > 0),
        counts,
      ),
    );
  return byBooks.get(counts)!;
}

/** Which names the request's words, and its place in the tag tree, let through. */
function nameTest(catalog: Snapshot, { q, tree, parent }: NameRequest): (num: number) => boolean {
  const starts = q?.trim() ? [...new Set(foldName(q).split(' '))].slice(0, MAX_FILTER_WORDS) : [];
  const matches =
    starts.length > 0 &&
    new NumberSet(
      catalog.json(
        'SELECT json_group_array(rowid) FROM name_index WHERE name_index MATCH ?',
        starts.map((start) => `"${start}"*`).join(' AND '),
      ),
    );
  const parents = tree && (parent || !matches) ? tagTree(catalog).parents : null;
  const parentId = parent ? idOfFacet(namesOf(catalog, 'tag', parent)[0]?.facet ?? '') : undefined;
  return (num) => (!matches || matches.has(num)) && (!parents || parents.get(num) === parentId);
}

export function nameList(catalog: Snapshot, request: NameRequest): Page<NameCount> {
  const { kind, filter, sort = 'name', tree, cursor, limit, offset } = request;
  const counts = request.counts && tree ? branchCounts(catalog, request.counts) : request.counts;
  const key = sort === 'surname' && kind === 'author' ? 'surname_key' : 'words';
  const rowOf = (num: number): Row | undefined => {
    const [row] = catalog.rows<Row>(
      `SELECT num, facet, name, books, surname, ${key} AS key FROM names WHERE num = ?`,
      num,
    );
    return row && { ...row, books: counts?.[num] ?? row.books };
  };
  const placeOf = (row?: Row): number => (sort === 'books' ? -(row?.books ?? 0) : 0);

  let order = orderOf(catalog, request, counts);
  if (cursor) {
    // A name may be longer than a cursor, which therefore holds its number and, in case it goes, its beginning.
    const [place, last, beginning = ''] = readCursor(sort, cursor);
    const whole = rowOf(Number(last))?.key;
    const after = [place, whole?.startsWith(String(beginning)) ? whole : beginning, last];
    const isAfter = `SELECT (?, ${key}, num) > (?, ?, ?) FROM names WHERE num = ?`;
    order = restOfOrder(order, (num) => catalog.value(isAfter, placeOf(rowOf(num)), ...after, num) === 1);
  }
  const passes = nameTest(catalog, request);
  const picked: number[] = [];
  order.some((num) => (!counts || counts[num]! > 0) && passes(num) && picked.push(num) > offset + limit);

  const rows = picked.slice(offset, offset + limit).flatMap((num) => rowOf(num) ?? []);
  const present = (row: Row): NameCount => {
    const { facet, name, surname } = row;
    const id = idOfFacet(facet);
    const recounted = (): number =>
      tree
        ? (oneName(catalog, filter, kind, id)?.books ?? 0)
        : visibleBooks(catalog, filter, catalog.named(facet)!);
    const item = { id, name, books: request.recount ? recounted() : row.books };
    if (key === 'surname_key') return { ...item, sortName: surname ?? surnameFirst(name) };
    return tree ? asTreeNode(catalog, filter, item) : withAuthor(catalog, filter, item);
  };
  const last = picked.length > offset + limit && rows.at(-1);
  return {
    items: rows.map(present).filter(({ books }) => books > 0),
    nextCursor: last
      ? writeCursor(sort, [placeOf(last), last.num, [...last.key].slice(0, CURSOR_CHARACTERS).join('')])
      : null,
  };
}
