import {
  MutationCache,
  QueryCache,
  QueryClient,
  type Query,
  type QueryFilters,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { isAccessRefusal, send, statusOf } from './client';
import type { Answer, GetRoute, InputArgument } from './routes';

/** A refusal anywhere may mean that the sign-in has ended; `/me` decides for the whole app. */
function recheckAccess(error: Error): void {
  if (isAccessRefusal(error)) void refresh('GET /me');
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] !== 'GET /me' && recheckAccess(error),
  }),
  mutationCache: new MutationCache({
    onError: recheckAccess,
    onSuccess: () => void refresh('GET /revision'),
  }),
  defaultOptions: {
    queries: {
      // `useRevision` knows when an answer is out of date. This is for what changes with time alone.
      staleTime: 300_000,
      refetchOnWindowFocus: false,
      // A library on the local network answers even when the device calls itself offline.
      networkMode: 'always',
      refetchOnReconnect: true,
      retry: (failures, error) => failures < 1 && statusOf(error) === 0,
      retryDelay: 500,
    },
    mutations: { networkMode: 'always' },
  },
});

/** The options of a `GET`, for `useQuery`: `resource('GET /books/:id', { id })`. */
export function resource<R extends GetRoute>(
  route: R,
  ...[input]: InputArgument<R>
): UseQueryOptions<Answer<R>> {
  return { queryKey: [route, input ?? {}], queryFn: () => send(route, input) };
}

export async function refreshWhere(matches: (route: GetRoute, query: Query) => boolean): Promise<void> {
  // The cache also holds lazily loaded code, which stays as it is.
  const filters: QueryFilters = {
    predicate: (query) =>
      String(query.queryKey[0]).startsWith('GET ') && matches(query.queryKey[0] as GetRoute, query),
  };
  // Invalidating alone would let a first fetch finish, and its answer may be older than the change.
  await queryClient.cancelQueries(filters);
  await queryClient.invalidateQueries(filters);
}

/** Marks what is cached for these routes as stale, and fetches again whatever is on screen. */
export function refresh(...routes: GetRoute[]): Promise<void> {
  return refreshWhere((route) => routes.includes(route));
}

/** The same for every route. */
export function refreshEverything(): Promise<void> {
  return refreshWhere(() => true);
}
