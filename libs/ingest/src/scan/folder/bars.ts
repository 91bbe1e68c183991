import { UNKNOWN_TAGS } from '@anaquel/catalog';
import type { Scan } from '../scan';
import { hasTag } from '../tag-changes';

/** Among the sources: a sidecar, the book's own or a neighbour's. */
export const SIDECAR = 'opf';

/** Every tag that bars a book, and the formats and sidecars that were read to find them. */
export interface Bars {
  tags: string[];
  sources: string[];
  /** The folder's sidecar is another book's, and stays so when that book's files are gone. */
  outsider?: boolean;
}

/**
 * What may have barred a book that neither database knows. state.db has every book but those with a UUID in their
 * sidecar, so in a rebuilt catalogue this one is either new, or one of those without its sidecar.
 */
export function forgottenBars({ catalogued, library, order }: Scan): Bars[] {
  const isRebuild = !catalogued && library.scannedAt !== null;
  const mayHaveHadSidecar = isRebuild && !order.own && library.identity.hasSidecars !== false;
  return mayHaveHadSidecar ? [{ tags: [UNKNOWN_TAGS], sources: [SIDECAR] }] : [];
}

/**
 * Only sound metadata lifts a bar: the book's own sidecar, or every source that it had before, read again.
 * So no damaged or deleted file shows a book to anybody new.
 */
export function lastingBars(earlier: Bars[], now: Bars, hasSidecar: boolean): Bars {
  const unlifted = earlier.filter(
    ({ tags, sources }) =>
      !hasSidecar &&
      sources.some((source) => !now.sources.includes(source)) &&
      tags.some((tag) => !hasTag(now.tags, tag)),
  );
  if (unlifted.length === 0) return now;
  const all = (list: 'tags' | 'sources'): string[] => [
    ...new Set([now, ...unlifted].flatMap((bars) => bars[list])),
  ];
  return { ...now, tags: all('tags'), sources: all('sources') };
}
