import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { LibraryIdentity } from '../store/entities';
import type { Scan } from './scan';

/** The share of its witnesses by which a folder is recognised at another path. */
const MIN_WITNESS_SHARE = 1 / 3;

interface Row {
  id: string;
  root: string;
  marks: string;
}

function witnessShare({ root, watchdog }: Scan, { witnesses }: LibraryIdentity): number {
  const present = witnesses.filter(([path, size]) => {
    try {
      return watchdog.during(() => statSync(join(root, path))).size === size;
    } catch {
      return false;
    }
  });
  return present.length / (witnesses.length || 1);
}

/** Settles which stored library is at the scan's path. `calibre` is null for a plain folder. */
export async function identify(scan: Scan, calibre: LibraryIdentity | null): Promise<void> {
  const likeness = (marks: LibraryIdentity): number => {
    if (!calibre) return witnessShare(scan, marks);
    // Clones share a UUID, and drift apart as books are added.
    return marks.uuid === calibre.uuid
      ? 1 + 1 / (1 + Math.abs(marks.highestNumber - calibre.highestNumber))
      : 0;
  };
  const same = scan.order.own || likeness(scan.library.marks) > 0;
  const others = same ? [] : scan.state.prepare<[], Row>('SELECT id, root, marks FROM libraries').all();
  const matches = others
    .map(({ id, root, marks }) => ({
      id,
      score: likeness(JSON.parse(marks) as LibraryIdentity),
      sameName: Number(basename(root) === basename(scan.root)),
    }))
    .filter(({ score }) => score >= MIN_WITNESS_SHARE)
    .sort((a, b) => b.sameName - a.sameName || b.score - a.score);
  scan.library = await scan.server.identify(
    matches.map(({ id }) => id),
    calibre?.uuid ?? null,
  );
}
