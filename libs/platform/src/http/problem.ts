/** An answer in `application/problem+json`. Only controllers and guards throw one; services throw a `Refusal`. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    /** Stable, so that clients can show their own text. */
    readonly code: string,
    detail: string,
    readonly headers: Record<string, string> = {},
    /** Further members of the body, for a client that expects its own. */
    readonly members: Record<string, string> = {},
  ) {
    super(detail);
  }
}
