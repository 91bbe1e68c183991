import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

/** The ids of the custom columns that readers see and search. Any other may hold the owner's private notes. */
@Injectable()
export class ShownColumns {
  private cached: string[] | null = null;

  constructor(private readonly state: StateDatabase) {}

  ids(): readonly string[] {
    return (this.cached ??= this.state
      .prepared<string>('SELECT id FROM shown_columns ORDER BY id')
      .pluck()
      .all());
  }

  /** A book's page follows at once. Searches do after `CatalogDatabase.reindex`. */
  set(id: string, shown: boolean): void {
    this.state
      .prepared(
        shown ? 'INSERT OR IGNORE INTO shown_columns VALUES (?)' : 'DELETE FROM shown_columns WHERE id = ?',
      )
      .run(id);
    this.cached = null;
  }
}
