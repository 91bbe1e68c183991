import PQueue from 'p-queue';
import type { CoverSource } from '../book-record';
import { resolveLibraryFile } from '../files';
import type { ThumbnailOutcome, ThumbnailSize } from './thumbnail-job';
import { ThumbnailProcess } from './thumbnail-process';

const JOBS_PER_LIBRARY = 2;
const MAX_WAITING = 1000;

export interface CoverLocation {
  root: string;
  folder: string;
  cover: CoverSource;
}

/** One for each library, so that a slow disk delays only its own covers. */
const queues = new Map<string, PQueue>();
let helper: ThumbnailProcess | undefined;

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
    if (!helper || helper.ended) helper = new ThumbnailProcess();
    return helper.run({ path: file.path, cover, size });
  });
}

/** A JPEG within Telegram's limits for a document's thumbnail. Needs neither a database nor a data folder. */
export function documentThumbnail(location: CoverLocation, allRoots?: string[]): Promise<Buffer | null> {
  return makeThumbnail(location, 'document', allRoots).then(
    ({ jpeg }) => jpeg,
    () => null,
  );
}
