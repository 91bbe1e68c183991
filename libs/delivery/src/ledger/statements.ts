import { StateDatabase } from '@anaquel/platform';
import { Injectable } from '@nestjs/common';
import type { Statement } from 'better-sqlite3';

/** Prepares each statement on its first use, so that start-up pays for none. */
@Injectable()
export class Statements {
  private readonly prepared = new Map<string, Statement>();

  constructor(private readonly state: StateDatabase) {}

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.statement(sql).run(...values).changes;
  }

  private statement(sql: string): Statement {
    const statement = this.prepared.get(sql) ?? this.state.sql.prepare(sql);
    this.prepared.set(sql, statement);
    return statement;
  }
}
