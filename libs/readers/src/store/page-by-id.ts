import type { Page, PageQuery } from '@anaquel/contracts';
import { positionOfCursor } from '@anaquel/platform';
import type { SelectQueryBuilder } from 'typeorm';

/** The API asks by cursor, and the chat by offset. */
export type PageRequest = PageQuery & { offset?: number };

/** A page in the order of ids. Its cursor is its last id, which `idOf` reads back. */
export async function pageById<Row extends { id: string | number }>(
  query: SelectQueryBuilder<Row>,
  { limit, cursor, offset }: PageRequest,
  idOf: (cursor: string) => unknown = positionOfCursor,
): Promise<Page<Row>> {
  const id = `${query.alias}.id`;
  if (cursor) query.andWhere(`${id} > :after`, { after: idOf(cursor) });
  const rows = await query
    .orderBy(id)
    .limit(limit + 1)
    .offset(offset)
    .getMany();
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.id) : null };
}
