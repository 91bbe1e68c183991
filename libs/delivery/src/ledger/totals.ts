import type { DeliveryTotals, QueueStatus } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { DeliveryRow } from './delivery.entity';

const NOTHING: DeliveryTotals = {
  sent: 0,
  failed: 0,
  downloads: 0,
  mailed: 0,
  cacheHits: 0,
  bytesUploaded: 0,
  bytesSaved: 0,
};

function eachTotal(expression: (name: string) => string): string {
  return Object.keys(NOTHING).map(expression).join();
}

const ADD = `INSERT INTO delivery_days (day, ${eachTotal((name) => name)})
  VALUES (@day, ${eachTotal((name) => `max(0, @${name})`)})
  ON CONFLICT DO UPDATE SET ${eachTotal((name) => `${name} = max(0, ${name} + @${name})`)}`;
const SUM = `SELECT ${eachTotal((name) => `total(${name}) AS ${name}`)} FROM delivery_days`;
const LAST_DAYS = 'SELECT * FROM (SELECT * FROM delivery_days ORDER BY day DESC LIMIT 30) ORDER BY day';

/** In the server's time zone. */
function dayOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Outcomes by day. They name nobody, so they outlive the ledger's rows. */
@Injectable()
export class Totals {
  constructor(private readonly state: StateDatabase) {}

  add(amounts: Partial<DeliveryTotals>, time = Date.now()): void {
    this.state.prepared(ADD).run({ ...NOTHING, ...amounts, day: dayOf(time) });
  }

  /** A failure is taken back when its row is tried again. What an admin cancelled is none. */
  countFailure({ reason, endedAt, requestedAt }: DeliveryRow, change: 1 | -1): void {
    if (reason !== 'cancelled') this.add({ failed: change }, endedAt ?? requestedAt);
  }

  read(): Pick<QueueStatus, 'totals' | 'days'> {
    return {
      totals: this.state.prepared<DeliveryTotals>(SUM).get() ?? NOTHING,
      days: this.state.prepared<QueueStatus['days'][number]>(LAST_DAYS).all(),
    };
  }
}
