import type { OnForgetReader } from '@anaquel/platform';
import { ReaderEvents } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { ProgressNotes } from './chat/progress-notes';
import { DailyQuota } from './ledger/daily-quota';
import { Ledger } from './ledger/ledger';
import { Scheduler } from './scheduling/scheduler';
import { WaitingLines } from './scheduling/waiting-lines';

/** Erases the rows of a reader who asks to be forgotten, with whatever they still wait for. */
@Injectable()
export class ReaderEraser implements OnForgetReader {
  constructor(
    events: ReaderEvents,
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
    private readonly lines: WaitingLines,
    private readonly notes: ProgressNotes,
    private readonly scheduler: Scheduler,
  ) {
    events.on('forgotten', (readerId) => this.dropWaiting(readerId));
  }

  onForgetReader(readerId: number): void {
    this.quota.carryOver(readerId);
    this.ledger.erase(readerId);
  }

  private dropWaiting(readerId: number): void {
    for (const delivery of this.lines.all().filter(({ row }) => row.readerId === readerId)) {
      this.notes.remove(delivery.row);
      this.lines.remove(delivery);
    }
    this.scheduler.wake();
  }
}
