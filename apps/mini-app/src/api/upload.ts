import type { ApiRoutes, ProblemDetails } from '@anaquel/contracts';
import { ApiError, commonHeaders, requestFor } from './client';
import type { Answer, Input, Route } from './routes';

type FileRoute = { [R in Route]: ApiRoutes[R] extends { file: true } ? R : never }[Route];

/** Sends a file as a route's body. `fetch` cannot tell how much of it has left. */
export function upload<R extends FileRoute>(
  route: R,
  input: Input<R>,
  file: Blob,
  onProgress?: (fraction: number) => void,
): Promise<Answer<R>> {
  const { method, url } = requestFor(route, input);
  const request = new XMLHttpRequest();
  request.open(method, url);
  request.responseType = 'json';
  const headers = { ...commonHeaders(), 'content-type': 'application/octet-stream' };
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / (total || 1));
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      const answer: unknown = request.response;
      if (request.status === 200 && answer) return resolve(answer as Answer<R>);
      const problem = answer as ProblemDetails | null;
      reject(
        problem ? new ApiError(request.status, problem.code, problem.detail) : new ApiError(0, 'unreachable'),
      );
    };
    request.send(file);
  });
}
