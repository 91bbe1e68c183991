import type { OfflineReason } from '@anaquel/contracts';
import { messageOf } from '@anaquel/platform';

/** The library cannot be looked at now. Nothing is removed for it. */
export class LibraryUnavailable extends Error {
  constructor(
    readonly reason: OfflineReason,
    detail: string,
    options?: ErrorOptions,
  ) {
    super(detail, options);
  }
}

/** Words a failure to read `path`, which is a library's folder or its database. */
export function unavailable(path: string, error: unknown): LibraryUnavailable {
  if (error instanceof LibraryUnavailable) return error;
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOENT':
      return new LibraryUnavailable(
        'missing',
        `${path} does not exist. Check the path, and that its disk is mounted.`,
      );
    case 'ENOTDIR':
      return new LibraryUnavailable(
        'missing',
        `${path} is not a folder. Give the folder that holds the books.`,
      );
    case 'EACCES':
    case 'EPERM':
      return new LibraryUnavailable(
        'unreadable',
        `Permission to read ${path} is denied. Let Anaquel's user read it.`,
      );
    default:
      return new LibraryUnavailable('unreadable', `${path} cannot be read (${messageOf(error)}).`);
  }
}
