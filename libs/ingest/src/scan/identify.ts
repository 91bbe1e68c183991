import { basename } from 'node:path';
import type { LibraryIdentity } from '../store/library.entity';
import type { OpenLibrary } from './library-source';
import type { Scan } from './scan';

const MIN_LIKENESS = 1 / 3;

/** Settles which stored library is at the scan's path. */
export async function identify(scan: Scan, found: OpenLibrary): Promise<void> {
  const same = scan.order.own || found.likeness(scan.library.identity) > 0;
  const stored = scan.state.prepare<[], Record<'id' | 'root' | 'identity', string>>(
    'SELECT id, root, marks AS identity FROM libraries',
  );
  const matches = (same ? [] : stored.all())
    .map(({ id, root, identity }) => ({
      id,
      score: found.likeness(JSON.parse(identity) as LibraryIdentity),
      sameName: Number(basename(root) === basename(scan.root)),
    }))
    .filter(({ score }) => score >= MIN_LIKENESS)
    .sort((a, b) => b.sameName - a.sameName || b.score - a.score);
  scan.library = await scan.server.identify(
    matches.map(({ id }) => id),
    found.identity,
  );
  scan.recognised = scan.order.own || found.likeness(scan.library.identity) >= MIN_LIKENESS;
  scan.catalogued = scan.note('catalogued') !== null;
}
