import { Subprocess, type SubprocessError } from '@anaquel/platform';
import { resolveLibraryFile } from '@anaquel/files';
import PQueue from 'p-queue';
import type { CoverSource } from '../book-record';
import type { ThumbnailJob, ThumbnailOutcome, ThumbnailSize } from './thumbnail-job';

const JOBS_PER_LIBRARY = 2;
const MAX_WAITING = 1000;

export interface CoverLocation {
  root: string;
  folder: string;
  cover: CoverSource;
}

/** One for each library, so that a slow disk delays only its own covers. */
const queues = new Map<string, PQueue>();
/** A process, so that a decoder's crash cannot harm the server. It decodes one image at a time, to bound its memory. */
const decoder = new Subprocess<ThumbnailJob, ThumbnailOutcome>('thumbnail', {
  timeLimitMs: 20_000,
  idleMs: 20_000,
  // Otherwise glibc keeps one image's large blocks while another thread decodes the next: up to 100 MB.
  env: { ...process.env, MALLOC_MMAP_THRESHOLD_: '1048576' },
});

export async function makeThumbnail(
  { root, folder, cover }: CoverLocation,
  size: ThumbnailSize,
  allRoots?: string[],
): Promise<ThumbnailOutcome> {
  const queue = queues.get(root) ?? new PQueue({ concurrency: JOBS_PER_LIBRARY });
  queues.set(root, queue);
  if (queue.size >= MAX_WAITING)
    return { jpeg: null, reason: 'Too many covers are waiting.', lasting: false };
  return queue.add(async (): Promise<ThumbnailOutcome> => {
    const file = await resolveLibraryFile({ root, folder, name: cover.file }, allRoots);
    if (!file.found) return { jpeg: null, reason: `${cover.file}: ${file.reason}`, lasting: false };
    return decoder.run({ path: file.path, cover, size }).catch(({ message, reason }: SubprocessError) => ({
      jpeg: null,
      reason: message,
      lasting: reason === 'too-slow',
    }));
  });
}

/** A JPEG within Telegram's limits for a document's thumbnail. Needs neither a database nor a data folder. */
export function documentThumbnail(location: CoverLocation, allRoots?: string[]): Promise<Buffer | null> {
  return makeThumbnail(location, 'document', allRoots).then(
    ({ jpeg }) => jpeg,
    () => null,
  );
}
