import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

/** Ranking reads counts from memory. The first search after a start loads this many of the highest. */
const LOADED = 5000;

/** How often each book has been delivered. */
@Injectable()
export class Popularity {
  private counts: Map<string, number> | null = null;

  constructor(private readonly state: StateDatabase) {}

  record(bookId: string): void {
    const deliveries = this.state
      .prepared<number>(
        'INSERT INTO book_popularity VALUES (?, 1) ON CONFLICT DO UPDATE SET deliveries = deliveries + 1 RETURNING deliveries',
      )
      .pluck()
      .get(bookId);
    this.counts?.set(bookId, deliveries!);
  }

  deliveries(bookId: string): number {
    return (this.counts ??= new Map(this.highest(LOADED))).get(bookId) ?? 0;
  }

  /** Ids, most delivered first, whatever the scope. */
  top(limit: number): string[] {
    return this.highest(limit).map(([id]) => id);
  }

  private highest(limit: number): [string, number][] {
    return this.state
      .prepared<[string, number]>(
        'SELECT book_id, deliveries FROM book_popularity ORDER BY deliveries DESC LIMIT ?',
      )
      .raw()
      .all(limit);
  }
}
