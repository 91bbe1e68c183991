import { resolveLibraryFile } from '@anaquel/catalog';
import type { FileSource } from '../queue/job';
import type { FoundFile } from './file-reading';

type Finding = (FoundFile & { root: string; allRoots: string[] }) | { fault: string };

/**
 * Finds a job's file among this process's `mounts`, which stand for the server's libraries in the same
 * order. With no mounts, the paths are the server's own.
 */
export async function findFile(source: FileSource, mounts: string[]): Promise<Finding> {
  const { folder, name } = source;
  const allRoots = mounts.length > 0 ? mounts : source.allRoots;
  const expected = mounts.includes(source.root) ? source.root : (mounts[source.position] ?? source.root);
  let fault = '';
  for (const root of new Set([expected, ...mounts])) {
    const file = await resolveLibraryFile({ root, folder, name }, allRoots);
    // Mounts listed in another order still work, for a file with the same path and size.
    if (file.found && file.size > 0 && (root === expected || file.size === source.size)) {
      return { ...file, root, allRoots };
    }
    fault ||= `${[root, folder, name].filter(Boolean).join('/')}: ${file.found ? 'empty' : file.reason}`;
  }
  return { fault };
}
