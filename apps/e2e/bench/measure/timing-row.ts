import { percentiles } from './percentiles';
import type { TableRow } from './print-table';

export function timingRow(what: string, milliseconds: number[]): TableRow {
  const { p50, p99, max } = percentiles(milliseconds);
  return { what, samples: milliseconds.length, 'p50 ms': p50, 'p99 ms': p99, 'max ms': max };
}

/** Times so many turns of some work, one after another. */
export async function timeTurns(
  what: string,
  turns: number,
  work: (turn: number) => Promise<unknown>,
): Promise<TableRow> {
  const samples: number[] = [];
  for (let turn = 0; turn < turns; turn++) {
    const started = performance.now();
    await work(turn);
    samples.push(performance.now() - started);
  }
  return timingRow(what, samples);
}
