/** A fault that the owner can fix. The command line prints its message, without a stack trace. */
export class OwnerError extends Error {
  override readonly name = 'OwnerError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
