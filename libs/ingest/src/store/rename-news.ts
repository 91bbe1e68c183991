import { StateDatabase } from '@anaquel/platform';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { IngestEvents } from '../ingest-events';
import type { TagRename } from '../scan/protocol';

/** Tells of renamed tags. `anaquel scan` has no listener, so what it finds waits for the server's next start. */
@Injectable()
export class RenameNews implements OnApplicationBootstrap {
  constructor(
    private readonly state: StateDatabase,
    private readonly events: IngestEvents,
  ) {}

  /** After every module has subscribed, and before any request is answered. */
  onApplicationBootstrap(): void {
    const sql = 'SELECT rowid, renames FROM untold_renames ORDER BY rowid';
    for (const { rowid, renames } of this.state.prepared<{ rowid: number; renames: string }>(sql).all()) {
      if (!this.events.emit('tagsRenamed', JSON.parse(renames) as TagRename[])) return;
      this.state.prepared('DELETE FROM untold_renames WHERE rowid = ?').run(rowid);
    }
  }

  tell(renames: TagRename[]): void {
    if (this.events.emit('tagsRenamed', renames)) return;
    this.state.prepared('INSERT INTO untold_renames VALUES (?)').run(JSON.stringify(renames));
  }
}
