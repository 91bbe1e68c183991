import { StateDatabase } from '@anaquel/platform';
import { ReaderEvents } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import { DailyQuota } from './ledger/daily-quota';
import { Ledger } from './ledger/ledger';
import { ChatLines } from './scheduling/chat-lines';
import { ProgressNotes } from './scheduling/progress-notes';
import { Scheduler } from './scheduling/scheduler';

/** Erases the rows of a reader who asks to be forgotten, with whatever they still wait for. */
@Injectable()
export class ReaderEraser {
  constructor(
    events: ReaderEvents,
    private readonly state: StateDatabase,
    private readonly ledger: Ledger,
    private readonly quota: DailyQuota,
    private readonly lines: ChatLines,
    private readonly notes: ProgressNotes,
    private readonly scheduler: Scheduler,
  ) {
    events.on('forgotten', (readerId) => this.erase(readerId));
  }

  private erase(readerId: number): void {
    this.state.transaction(() => {
      this.quota.carryOver(readerId);
      this.ledger.erase(readerId);
    });
    for (const ticket of this.lines.tickets().filter(({ row }) => row.readerId === readerId)) {
      this.notes.remove(ticket.row);
      this.lines.remove(ticket);
    }
    this.scheduler.wake();
  }
}
