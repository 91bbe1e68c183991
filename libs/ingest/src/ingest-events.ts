import { EventEmitter } from 'node:events';
import type { LibraryStatus, ScanSummary } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';
import type { TagRename } from './scan/protocol';

@Injectable()
export class IngestEvents extends EventEmitter<{
  /** Once for each spell, however many restarts it lasts. */
  offline: [LibraryStatus];
  online: [LibraryStatus];
  scanned: [ScanSummary];
  /** A wake-up call, which a crash can lose. `Arrivals` is the record. */
  arrived: [bookIds: string[]];
  /**
   * Before the renamed books are written, so a listener must commit synchronously; if it throws, they are
   * not written. The same rename can come again after a crash.
   */
  tagsRenamed: [TagRename[]];
}> {}
