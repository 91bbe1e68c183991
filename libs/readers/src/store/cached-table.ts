import type { Page, PageQuery } from '@anaquel/contracts';
import { positionOfCursor, type StateDatabase } from '@anaquel/platform';
import { LRUCache } from 'lru-cache';
import type { EntityMetadata, EntitySchema } from 'typeorm';

const CACHED_ROWS = 10_000;
/** Only a safety net: every write updates or drops its row's entry. */
const CACHE_TTL_MS = 3_600_000;

/**
 * An entity's table, read cache-first by id; that a row is absent is cached too.
 * It is synchronous, so nothing can come between an access check and the write that depends on it.
 */
export class CachedTable<Row extends { id: string | number }> {
  private readonly cache = new LRUCache<Row['id'], { row: Row | undefined }>({
    max: CACHED_ROWS,
    ttl: CACHE_TTL_MS,
    ttlResolution: 0,
  });
  private readonly entity: EntityMetadata;

  constructor(
    private readonly state: StateDatabase,
    schema: EntitySchema<Row>,
  ) {
    this.entity = state.repository(schema).metadata;
  }

  get(id: Row['id']): Row | undefined {
    const entry = this.cache.get(id);
    if (entry) return entry.row;
    const [row] = this.where('id = ?', id);
    this.note(id, row);
    return row;
  }

  /** Uncached. `condition` is constant SQL, and may end with an order and a limit. */
  where(condition: string, ...values: unknown[]): Row[] {
    const { columns, dataSource, tableName } = this.entity;
    return this.state
      .prepared<Record<string, unknown>>(`SELECT * FROM ${tableName} WHERE ${condition}`)
      .all(...values)
      .map((stored) => {
        for (const column of columns) {
          const name = column.databaseName;
          stored[name] = dataSource.driver.prepareHydratedValue(stored[name], column);
        }
        return stored as Row;
      });
  }

  /** In the order of ids; the cursor is the last id of the page before. */
  page({ limit, cursor }: PageQuery, condition: string, ...values: unknown[]): Page<Row> {
    const hasNumbers = this.entity.primaryColumns[0]?.type === 'integer';
    const after = cursor ? [hasNumbers ? positionOfCursor(cursor) : cursor] : [];
    const rows = this.where(
      `(${condition}) ${after.length > 0 ? 'AND id > ?' : ''} ORDER BY id LIMIT ?`,
      ...values,
      ...after,
      limit + 1,
    );
    const items = rows.slice(0, limit);
    return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.id) : null };
  }

  put(row: Row): Row {
    const { columns, dataSource, tableName } = this.entity;
    const names = columns.map((column) => column.databaseName);
    this.state
      .prepared(
        `INSERT OR REPLACE INTO ${tableName} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
      )
      .run(
        columns.map((column): unknown =>
          dataSource.driver.preparePersistentValue(column.getEntityValue(row), column),
        ),
      );
    this.note(row.id, row);
    return row;
  }

  delete(id: Row['id']): void {
    this.state.prepared(`DELETE FROM ${this.entity.tableName} WHERE id = ?`).run(id);
    this.note(id, undefined);
  }

  private note(id: Row['id'], row: Row | undefined): void {
    // An enclosing transaction may still roll back.
    if (this.state.sql.inTransaction) this.cache.delete(id);
    else this.cache.set(id, { row });
  }
}
