import { type FacetKind, facetPrefix } from '../text/facets';
import type { PreparedSql } from './prepared-sql';
import type { Snapshot } from './snapshot';

export interface Order {
  from: string;
  columns: string[];
  descending?: boolean;
}

function namesBy(kinds: FacetKind[], ...columns: string[]): Order {
  const prefixes = kinds.map((kind) => `'${facetPrefix(kind)}'`).join();
  return { from: `(SELECT * FROM names WHERE kind IN (${prefixes}))`, columns: [...columns, 'num'] };
}

/** The orders of lists. They are stored whole, so that a page far down one costs no walk through an index. */
export const ORDERS = {
  newest: { from: 'listings', columns: ['added_at', 'id'], descending: true },
  year: { from: 'listings', columns: ['year', 'id'], descending: true },
  title: { from: 'listings', columns: ['title_key', 'id'] },
  best: { from: 'heads', columns: ['fame', 'id'], descending: true },
  // Ids are hashes, so their own order is a shuffle. Only `books` has an index of them, with missing books too.
  random: { from: 'books', columns: ['id'] },
  'author by name': namesBy(['author'], 'words'),
  'author by surname': namesBy(['author'], 'surname_key'),
  'author by books': namesBy(['author'], 'place', 'words'),
  'series by name': namesBy(['series'], 'words'),
  'series by books': namesBy(['series'], 'place', 'words'),
  'tag by name': namesBy(['tag'], 'words'),
  'tag by books': namesBy(['tag'], 'place', 'words'),
  'tag tree': namesBy(['tag', 'parentTag'], 'words'),
} satisfies Record<string, Order>;
export type OrderName = keyof typeof ORDERS;

export function orderBy({ columns, descending }: Order): string {
  return `ORDER BY ${columns.map((column) => (descending ? `${column} DESC` : column)).join()}`;
}

function readOrder(catalog: PreparedSql, order: Order): Int32Array {
  return new Int32Array(
    catalog.json<number[]>(
      `SELECT json_group_array(num) FROM (SELECT num FROM ${order.from} ${orderBy(order)})`,
    ),
  );
}

/** Any change of books drops the stored orders, and the end of its scan calls this. */
export function storeOrders(catalog: PreparedSql): void {
  for (const [name, order] of Object.entries<Order>(ORDERS))
    catalog.run(
      'INSERT OR REPLACE INTO orders VALUES (?, ?)',
      name,
      Buffer.from(readOrder(catalog, order).buffer),
    );
}

/** The `num` of every row, in order. */
export function wholeOrder(catalog: Snapshot, name: OrderName): Int32Array {
  return catalog.derive(`order ${name}`, () => {
    const stored = catalog.value<Buffer>('SELECT nums FROM orders WHERE name = ?', name);
    return stored ? new Int32Array(new Uint8Array(stored).buffer) : readOrder(catalog, ORDERS[name]);
  });
}

/** The part of an order from the first row that `isAfter` holds for. */
export function restOfOrder(order: Int32Array, isAfter: (num: number) => boolean): Int32Array {
  let [low, high] = [0, order.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isAfter(order[middle]!)) high = middle;
    else low = middle + 1;
  }
  return order.subarray(low);
}
