import type { BenchRecord } from './bench-record';

const BOOKS = 5000;
const AT_MOST_ONE_IN = 30;

/** Gives evenly spread books one more author, so that the longest author's list is the same in any corpus. */
export function* withProlificAuthor(records: Iterable<BenchRecord>, count: number): Generator<BenchRecord> {
  const every = Math.max(Math.floor(count / BOOKS), AT_MOST_ONE_IN);
  let made = 0;
  for (const record of records)
    yield ++made % every === 0 ? { ...record, authors: [...record.authors, 'Prolific Editor'] } : record;
}
