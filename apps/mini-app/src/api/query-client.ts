import {
  MutationCache,
  QueryCache,
  QueryClient,
  type QueryFilters,
  type UseQueryOptions,
} from '@tanstack/react-query';
import { type QueryValues, read, statusOf } from './client';

/** A refusal anywhere may mean that the sign-in has ended; `/me` decides for the whole app. */
function recheckAccess(error: Error): void {
  if (statusOf(error) === 401 || statusOf(error) === 403) void refresh('/me');
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] !== '/me' && recheckAccess(error),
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

/** The options of a `GET`, cached under its path. */
export function resource<Answer>(path: string, query: QueryValues = {}): UseQueryOptions<Answer> {
  return { queryKey: [path, query], queryFn: () => read<Answer>(path, query) };
}

async function refreshWhere(matches: (path: string) => boolean): Promise<void> {
  const filters: QueryFilters = { predicate: ({ queryKey }) => matches(String(queryKey[0])) };
  // Invalidating alone would let a first fetch finish, and its answer may be older than the change.
  await queryClient.cancelQueries(filters);
  await queryClient.invalidateQueries(filters);
}

/** Marks what is cached under these paths as stale, and fetches again whatever is on screen. */
export function refresh(...paths: string[]): Promise<void> {
  return refreshWhere((path) => paths.includes(path));
}

/** The same for every path. The cache also holds lazily loaded code, which stays as it is. */
export function refreshEverything(): Promise<void> {
  return refreshWhere((path) => path.startsWith('/'));
}
