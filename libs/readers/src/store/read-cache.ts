import type { StateDatabase } from '@anaquel/platform';
import { LRUCache } from 'lru-cache';

const MAX_ENTRIES = 10_000;

/** Keeps what a synchronous query found, or that it found nothing. Whoever writes must drop the entry. */
export class ReadCache<Key extends string | number, Value> {
  private readonly entries = new LRUCache<Key, { value: Value }>({ max: MAX_ENTRIES });

  constructor(
    private readonly state: StateDatabase,
    private readonly read: (key: Key) => Value,
  ) {}

  get(key: Key): Value {
    const entry = this.entries.get(key);
    if (entry) return entry.value;
    const value = this.read(key);
    // An enclosing transaction may still roll back.
    if (!this.state.sql.inTransaction) this.entries.set(key, { value });
    return value;
  }

  drop(key: Key): void {
    this.entries.delete(key);
  }
}
