import { percentiles } from './percentiles';
import type { TableRow } from './print-table';

export function timingRow(what: string, milliseconds: number[]): TableRow {
  const { p50, p99, max } = percentiles(milliseconds);
  return { what, samples: milliseconds.length, 'p50 ms': p50, 'p99 ms': p99, 'max ms': max };
}
