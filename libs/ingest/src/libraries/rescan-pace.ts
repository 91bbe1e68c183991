/** Calibre commits several times for one edit. */
const GATHER_MS = 250;
/** A change after this much quiet is a person's, whatever came before. */
const QUIET_MS = 10_000;
/** An edit is followed by Calibre's own bookkeeping, which is no reason to slow down. */
const FREE_SCANS = 2;
const MAX_REST_FACTOR = 20;
const MAX_REST_MS = 50_000;

/**
 * How long to wait between a sign of change and the scan. After a bulk edit Calibre touches its database
 * every two seconds for days, so each scan that finds nothing doubles the rest after it.
 */
export class RescanPace {
  private fruitless = 0;
  private lastSign = -Infinity;
  private lastScan = { endedAt: -Infinity, milliseconds: 0 };

  sawChange(now: number): void {
    if (now - this.lastSign > QUIET_MS) this.fruitless = 0;
    this.lastSign = now;
  }

  scanned(now: number, milliseconds: number, foundChanges: boolean): void {
    this.lastScan = { endedAt: now, milliseconds };
    this.fruitless = foundChanges ? 0 : this.fruitless + 1;
  }

  delay(now: number): number {
    const factor = this.fruitless > FREE_SCANS ? 2 ** (this.fruitless - FREE_SCANS) : 0;
    const rest = Math.min(this.lastScan.milliseconds * Math.min(factor, MAX_REST_FACTOR), MAX_REST_MS);
    return Math.max(GATHER_MS, this.lastScan.endedAt + rest - now);
  }
}
