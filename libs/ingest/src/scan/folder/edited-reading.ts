import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UNKNOWN_TAGS } from '@anaquel/catalog';
import type { BookEdits } from '@anaquel/contracts';
import { EDITS_FILE, withEdits } from '../../inbox/edits';
import type { Scan } from '../scan';
import { SIDECAR } from './bars';
import type { FolderBook } from './folder-book';
import type { FolderReading } from './folder-reader';

/** An inbox book as it was edited. Tags, which only an admin edits, count as a sidecar's: they lift bars, and last. */
export function editedReading(scan: Scan, { folder }: FolderBook, reading: FolderReading): FolderReading {
  const edited = scan.orNull(() => {
    const edits = JSON.parse(readFileSync(join(scan.root, folder, EDITS_FILE), 'utf8')) as BookEdits;
    const metadata = withEdits(reading.metadata, edits);
    if (!edits.tags) return { ...reading, metadata };
    return { ...reading, metadata, hasSidecar: true, bars: { tags: metadata.tags, sources: [SIDECAR] } };
  });
  const { bars } = reading;
  return edited ?? { ...reading, doubtful: true, bars: { ...bars, tags: [...bars.tags, UNKNOWN_TAGS] } };
}
