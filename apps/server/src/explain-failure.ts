import { isOutOfSpace, messageOf, OwnerError } from '@anaquel/platform';

/** What the owner can fix is said in words, since a stack trace would only bury it. Undefined for a bug. */
export function explainFailure(error: unknown): string | undefined {
  const { syscall, code = '' } = error as NodeJS.ErrnoException;
  const message = messageOf(error);
  if (error instanceof OwnerError) return message;
  if (isOutOfSpace(error)) {
    return `The disk is full (${message}). Free some space where DATA_DIR is, or move that folder to a larger disk.`;
  }
  if (/^(EACCES|EPERM|SQLITE_(CANTOPEN|READONLY))/.test(code)) {
    return `No permission (${message}). Everything in DATA_DIR must belong to the user who runs Anaquel: see chown.`;
  }
  return syscall || code.startsWith('SQLITE_IOERR') ? message : undefined;
}
