import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { OpenLibrary } from '../library-source';
import type { Scan } from '../scan';
import { FolderSource } from './folder-source';

/** A plain folder is known by the share of a stored one's sample files that it has. */
export function openFolder(scan: Scan): OpenLibrary {
  const has = ([path, size]: [string, number]): boolean =>
    scan.orNull(() => statSync(join(scan.root, path)).size) === size;
  return {
    identity: { kind: 'folder', sampleFiles: [] },
    likeness: ({ kind, sampleFiles }) =>
      kind === 'folder' ? sampleFiles.filter(has).length / (sampleFiles.length || 1) : 0,
    source: (changes) => new FolderSource(scan, changes),
  };
}
