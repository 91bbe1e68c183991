export type RefusalKind =
  | 'invalid'
  | 'not-signed-in'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  /** A well-formed request that cannot be met, such as a book too large to mail. */
  | 'impossible'
  | 'too-many'
  | 'unavailable';

/** A service's expected "no". Each interface shows it in its own way: HTTP as a `Problem`. */
export class Refusal<Code extends string = string> extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly kind: RefusalKind,
    /** Stable, so that clients can show their own text. */
    readonly code: Code,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function isRefusal<Code extends string>(error: unknown, code: Code): error is Refusal<Code> {
  return error instanceof Refusal && error.code === code;
}
