/** An expected refusal of an HTTP request, answered as `application/problem+json`. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    /** Stable, so that clients can show their own text. */
    readonly code: string,
    detail: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(detail);
  }
}
