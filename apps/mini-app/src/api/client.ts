import type { ProblemDetails } from '@anaquel/contracts';
import { host } from '../host/current-host';
import type { Answer, GetRoute, InputArgument, QueryValue, Route } from './routes';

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

export function codeOf(error: unknown): string | undefined {
  return error instanceof ApiError ? error.code : undefined;
}

/** Whether the server does not know the caller, or does not let them in. */
export function isAccessRefusal(error: unknown): boolean {
  return statusOf(error) === 401 || statusOf(error) === 403;
}

/** `path` with the values that are not empty as its query. */
export function withQuery(path: string, values: Record<string, QueryValue>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) if (value) query.set(name, String(value));
  const text = query.toString();
  return text ? `${path}?${text}` : path;
}

export function requestFor(
  route: Route,
  input: unknown = {},
): { method: string; url: string; body?: object } {
  const { body, ...values } = input as Record<string, QueryValue> & { body?: object };
  const [method, pattern] = route.split(' ') as [string, string];
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => {
    const value = String(values[name]);
    delete values[name];
    return encodeURIComponent(value);
  });
  return { method, url: withQuery(`/api${path}`, values), body };
}

export function commonHeaders(): Record<string, string> {
  const credential = host.credential();
  return {
    'accept-language': document.documentElement.lang,
    // Without it, ngrok's free plan may answer with its warning page.
    'ngrok-skip-browser-warning': '1',
    ...(credential && { authorization: credential }),
  };
}

/** Fetches and reads an answer. Every failure is an `ApiError`. */
export async function fetchAnswer<Body>(
  url: string,
  init: RequestInit,
  read: (response: Response) => Promise<Body>,
): Promise<Body> {
  try {
    const response = await fetch(url, init);
    if (response.ok) return await read(response);
    const { code, detail } = (await response.json()) as ProblemDetails;
    throw new ApiError(response.status, code, detail);
  } catch (error) {
    // A tunnel's error page is not JSON, and means the same as a dropped connection.
    throw error instanceof ApiError ? error : new ApiError(0, 'unreachable');
  }
}

/** Answers that were asked for before the app had loaded, by their URL. Each is used once. */
const headStarts = new Map<string, Promise<unknown>>();

/** What `api` does once the types are checked. */
export async function send<R extends Route>(
  route: R,
  input: unknown,
  signal?: AbortSignal,
): Promise<Answer<R>> {
  const { method, url, body } = requestFor(route, input);
  const started = method === 'GET' && headStarts.get(url);
  headStarts.delete(url);
  if (started) return started;
  const headers = { ...commonHeaders(), ...(body && { 'content-type': 'application/json' }) };
  return fetchAnswer(
    url,
    { method, signal, headers, body: body && JSON.stringify(body) },
    async (response) => (response.status === 204 ? null : await response.json()) as Answer<R>,
  );
}

/** Calls a route as the signed-in reader: `api('PUT /admin/readers/:id', { id, body })`. */
export function api<R extends Route>(route: R, ...[input]: InputArgument<R>): Promise<Answer<R>> {
  return send(route, input);
}

/** Asks now, for the first call of the same route to pick up. */
export function giveHeadStart<R extends GetRoute>(
  route: R,
  ...[input]: InputArgument<R>
): Promise<Answer<R>> {
  const answer = send(route, input);
  // Whoever picks it up deals with a failure.
  answer.catch(() => undefined);
  headStarts.set(requestFor(route, input).url, answer);
  return answer;
}
