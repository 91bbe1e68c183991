function codeOf(error: unknown): string {
  const { code, errno } = (error ?? {}) as NodeJS.ErrnoException;
  // Node has no name for Linux's EDQUOT.
  return errno === -122 ? 'EDQUOT' : String(code);
}

/** SQLite reports a quota, and some writes to a full disk, as errors of I/O. */
export function isOutOfSpace(error: unknown): boolean {
  return /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE|SHMOPEN|FSYNC))$/.test(codeOf(error));
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
}
