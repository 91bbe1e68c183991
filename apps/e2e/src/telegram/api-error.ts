/** A refusal, as the Bot API words it. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    description: string,
    readonly parameters?: { retry_after?: number; migrate_to_chat_id?: number },
    /** A body that is not the usual JSON. */
    readonly rawBody?: string,
  ) {
    super(description);
  }
}

export function badRequest(text: string, parameters?: ApiError['parameters']): ApiError {
  return new ApiError(400, `Bad Request: ${text}`, parameters);
}

export function forbidden(text: string): ApiError {
  return new ApiError(403, `Forbidden: ${text}`);
}

export function tooManyRequests(seconds: number): ApiError {
  return new ApiError(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
}
