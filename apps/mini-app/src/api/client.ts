import type { ProblemDetails } from '@anaquel/contracts';
import { host } from '../host/current-host';

/** A refusal from the server or, with status 0, no answer at all. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail = code,
  ) {
    super(detail);
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.status : undefined;
}

export type QueryValues = Record<string, string | number | null | undefined>;

/** `path` with the values that are not empty as its query. */
export function withQuery(path: string, values: QueryValues = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) if (value) query.set(name, String(value));
  const text = query.toString();
  return text ? `${path}?${text}` : path;
}

interface Call {
  method?: 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  query?: QueryValues;
  body?: object;
  signal?: AbortSignal;
}

/** Calls `/api` + `path` as the signed-in reader. */
export async function api<Answer>(path: string, { method, query, body, signal }: Call = {}): Promise<Answer> {
  const credential = host.credential();
  try {
    const response = await fetch(withQuery(`/api${path}`, query), {
      method,
      signal,
      body: body && JSON.stringify(body),
      headers: {
        ...(credential && { authorization: credential }),
        ...(body && { 'content-type': 'application/json' }),
      },
    });
    if (response.ok) return (response.status === 204 ? null : await response.json()) as Answer;
    const { code, detail } = (await response.json()) as ProblemDetails;
    throw new ApiError(response.status, code, detail);
  } catch (error) {
    // A tunnel's error page is not JSON, and means the same as a dropped connection.
    throw error instanceof ApiError ? error : new ApiError(0, 'unreachable');
  }
}

const headStarts = new Map<string, Promise<unknown>>();

/** Asks for `path` now, for the first `read` of it to pick up. */
export function giveHeadStart(path: string): void {
  const answer = api(path);
  // Whoever reads it deals with a failure.
  answer.catch(() => undefined);
  headStarts.set(path, answer);
}

export function read<Answer>(path: string, query?: QueryValues): Promise<Answer> {
  const started = headStarts.get(path) as Promise<Answer> | undefined;
  headStarts.delete(path);
  return started ?? api<Answer>(path, { query });
}
