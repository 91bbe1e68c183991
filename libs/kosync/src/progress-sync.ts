import { type Caller, StateDatabase } from '@anaquel/platform';
import { Readings } from '@anaquel/shelves';
import { Injectable } from '@nestjs/common';
import { DocumentStore } from './documents/document-store';
import { HandedOutFiles } from './documents/handed-out-files';
import { PlaceTranslator } from './places/place-translator';
import type { Progress, Push } from './protocol';

const seconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

/** Keeps KOReader's place in a document and the reader's place in its book as one. */
@Injectable()
export class ProgressSync {
  constructor(
    private readonly state: StateDatabase,
    private readonly documents: DocumentStore,
    private readonly files: HandedOutFiles,
    private readonly translator: PlaceTranslator,
    private readonly readings: Readings,
  ) {}

  /** A push can be days old, so it takes the place back only from one that the document has been offered. */
  async push(caller: Caller, pushed: Push): Promise<Progress> {
    const { readerId } = caller;
    const { document, progress, percentage, device, device_id: deviceId } = pushed;
    const file = await this.files.recognize(caller, document);
    const place = file && (await this.translator.toPlace(file, progress));
    const push = { ...pushed, timestamp: seconds(Date.now()) };
    this.state.transaction(() => {
      if (!file) return this.documents.put(readerId, document, { push, revision: null, seenRevision: null });
      const seenRevision = this.documents.find(readerId, document).seenRevision ?? 0;
      const change = { place, progress: percentage, device, deviceId, baseRevision: seenRevision };
      const { state, conflict } = this.readings.change(readerId, file.book, change);
      this.documents.put(readerId, document, {
        push,
        revision: conflict ? null : state.revision,
        seenRevision,
      });
    });
    return push;
  }

  async pull(caller: Caller, document: string): Promise<Progress | null> {
    const { readerId } = caller;
    const file = await this.files.recognize(caller, document);
    const { push, revision, seenRevision } = this.documents.find(readerId, document);
    const reading = file && this.readings.of(readerId, file.book.id);
    if (!file || !reading?.lastReadAt) return push;

    const readAt = seconds(reading.lastReadAt);
    const isPushLater = push !== null && push.timestamp >= readAt;
    // A push from before the document was recognized never reached the book.
    const isPushLatest = revision === reading.revision || (seenRevision === null && isPushLater);
    const progress = isPushLatest ? null : await this.translator.toProgress(file, reading);
    if (seenRevision !== reading.revision) {
      const known = isPushLatest ? { revision: reading.revision } : {};
      this.documents.put(readerId, document, { ...known, seenRevision: reading.revision });
    }
    if (progress === null) return push;
    // KOReader offers only what is newer than its last page turn, which a place that beat its push is not.
    const beatPush = isPushLater && revision === null;
    return {
      document,
      progress,
      percentage: reading.progress,
      device: reading.device ?? 'Anaquel',
      device_id: reading.deviceId ?? 'anaquel',
      timestamp: beatPush ? seconds(Date.now()) + 1 : readAt,
    };
  }
}
