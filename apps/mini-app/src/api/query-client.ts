import {
  MutationCache,
  QueryCache,
  QueryClient,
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
  mutationCache: new MutationCache({ onError: recheckAccess }),
  defaultOptions: {
    queries: {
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

async function refreshWhere(matches: (route: string) => boolean): Promise<void> {
  const filters: QueryFilters = { predicate: ({ queryKey }) => matches(String(queryKey[0])) };
  // Invalidating alone would let a first fetch finish, and its answer may be older than the change.
  await queryClient.cancelQueries(filters);
  await queryClient.invalidateQueries(filters);
}

/** Marks what is cached for these routes as stale, and fetches again whatever is on screen. */
export function refresh(...routes: GetRoute[]): Promise<void> {
  return refreshWhere((route) => routes.includes(route as GetRoute));
}

/** The same for every route. The cache also holds lazily loaded code, which stays as it is. */
export function refreshEverything(): Promise<void> {
  return refreshWhere((route) => route.startsWith('GET '));
}
