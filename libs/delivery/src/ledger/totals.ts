import type { DeliveryTotals, QueueStatus } from '@anaquel/contracts';
import { Injectable } from '@nestjs/common';
import { Statements } from './statements';

const NOTHING: DeliveryTotals = {
  sent: 0,
  failed: 0,
  downloads: 0,
  cacheHits: 0,
  bytesUploaded: 0,
  bytesSaved: 0,
};

function eachTotal(expression: (name: string) => string): string {
  return Object.keys(NOTHING).map(expression).join();
}

const ADD = `INSERT INTO delivery_days (day, ${eachTotal((name) => name)})
  VALUES (@day, ${eachTotal((name) => `@${name}`)})
  ON CONFLICT DO UPDATE SET ${eachTotal((name) => `${name} = ${name} + excluded.${name}`)}`;
const SUM = `SELECT ${eachTotal((name) => `total(${name}) AS ${name}`)} FROM delivery_days`;

/** In the server's time zone. */
function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Outcomes by day. They name nobody, so they outlive the ledger's rows. */
@Injectable()
export class Totals {
  constructor(private readonly sql: Statements) {}

  add(amounts: Partial<DeliveryTotals>): void {
    this.sql.run(ADD, { ...NOTHING, ...amounts, day: today() });
  }

  read(): Pick<QueueStatus, 'totals' | 'days'> {
    return {
      totals: this.sql.get(SUM) ?? NOTHING,
      days: this.sql.all('SELECT * FROM (SELECT * FROM delivery_days ORDER BY day DESC LIMIT 30) ORDER BY day'),
    };
  }
}
