import type { Page } from '@anaquel/contracts';
import type { SelectQueryBuilder } from 'typeorm';

/** A page in the order of ids. Its cursor is its last id, which is `after` for the next. */
export async function pageById<Row extends { id: string | number }>(
  query: SelectQueryBuilder<Row>,
  limit: number,
  after?: Row['id'] | '',
): Promise<Page<Row>> {
  const id = `${query.alias}.id`;
  if (after) query.andWhere(`${id} > :after`, { after });
  const rows = await query
    .orderBy(id)
    .limit(limit + 1)
    .getMany();
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.id) : null };
}
