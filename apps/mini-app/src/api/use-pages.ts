import type { Page } from '@anaquel/contracts';
import {
  type InfiniteData,
  keepPreviousData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { api, type QueryValues } from './client';

/** The first page is small so that a keystroke is answered quickly; later ones save requests. */
const FIRST_PAGE = 20;
const LATER_PAGE = 60;

export type Pages<Answer> = UseInfiniteQueryResult<InfiniteData<Answer>>;

/** A paged list. When `query` changes, the old rows stay until the new ones arrive, and late answers are dropped. */
export function usePages<Answer extends Page<unknown>>(path: string, query: QueryValues = {}): Pages<Answer> {
  return useInfiniteQuery({
    queryKey: [path, query, 'pages'],
    queryFn: ({ pageParam: cursor, signal }) =>
      api<Answer>(path, { signal, query: { ...query, cursor, limit: cursor ? LATER_PAGE : FIRST_PAGE } }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    // Coming back to a list must find it as it was left.
    staleTime: Infinity,
  });
}
