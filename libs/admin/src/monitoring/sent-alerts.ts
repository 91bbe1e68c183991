import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';

/** Which admin has been told that something is wrong, and not yet that it is over. */
@Injectable()
export class SentAlerts {
  /** Kept in memory too, since an alert may be about the very disk or database that would hold it. */
  private readonly known = new Map<string, boolean>();

  constructor(private readonly state: StateDatabase) {}

  has(subject: string, adminId: number): boolean {
    return (
      this.known.get(`${subject} ${adminId}`) ??
      !!this.state
        .prepared('SELECT 1 FROM sent_alerts WHERE subject = ? AND adminId = ?')
        .get(subject, adminId)
    );
  }

  set(subject: string, adminId: number, isSent: boolean): void {
    this.known.set(`${subject} ${adminId}`, isSent);
    const source = isSent
      ? 'REPLACE INTO sent_alerts (subject, adminId) VALUES (?, ?)'
      : 'DELETE FROM sent_alerts WHERE subject = ? AND adminId = ?';
    void this.state.record(() => this.state.prepared(source).run(subject, adminId));
  }
}
