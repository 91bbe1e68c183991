import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { LibraryMarks } from '../store/entities';
import type { Look } from './look';

/** The share of its witnesses by which a folder is recognised at another path. */
const MIN_WITNESS_SHARE = 1 / 3;

interface Row {
  id: string;
  root: string;
  marks: string;
}

function witnessShare({ root, pulse }: Look, { witnesses }: LibraryMarks): number {
  const present = witnesses.filter(([path, size]) => {
    try {
      return pulse.during(() => statSync(join(root, path))).size === size;
    } catch {
      return false;
    }
  });
  return present.length / (witnesses.length || 1);
}

/** Settles which stored library is at the look's path. `calibre` is null for a plain folder. */
export async function identify(look: Look, calibre: LibraryMarks | null): Promise<void> {
  const likeness = (marks: LibraryMarks): number => {
    if (!calibre) return witnessShare(look, marks);
    // Clones share a UUID, and drift apart as books are added.
    return marks.uuid === calibre.uuid
      ? 1 + 1 / (1 + Math.abs(marks.highestNumber - calibre.highestNumber))
      : 0;
  };
  const same = look.order.own || likeness(look.library.marks) > 0;
  const others = same ? [] : look.state.prepare<[], Row>('SELECT id, root, marks FROM libraries').all();
  const matches = others
    .map(({ id, root, marks }) => ({
      id,
      score: likeness(JSON.parse(marks) as LibraryMarks),
      sameName: Number(basename(root) === basename(look.root)),
    }))
    .filter(({ score }) => score >= MIN_WITNESS_SHARE)
    .sort((a, b) => b.sameName - a.sameName || b.score - a.score);
  look.library = await look.main.identify(
    matches.map(({ id }) => id),
    calibre?.uuid ?? null,
  );
}
