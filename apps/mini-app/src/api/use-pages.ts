import {
  type InfiniteData,
  keepPreviousData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import { send } from './client';
import type { Answer, InputArgument, PagedRoute } from './routes';

/** The first page is small so that a keystroke is answered quickly; later ones save requests. */
const FIRST_PAGE = 20;
const LATER_PAGE = 60;

export type Pages<Page> = UseInfiniteQueryResult<InfiniteData<Page>>;

/** A paged list. When the input changes, the old rows stay until the new ones arrive, and late answers are dropped. */
export function usePages<R extends PagedRoute>(route: R, ...[input]: InputArgument<R>): Pages<Answer<R>> {
  return useInfiniteQuery({
    queryKey: [route, input ?? {}, 'pages'],
    queryFn: ({ pageParam: cursor, signal, client, queryKey }) => {
      // The owner's figures count a search once, however often its list is brought up to date.
      const refresh = route === 'GET /books' && client.getQueryData(queryKey) !== undefined;
      return send(route, { refresh, ...input, cursor, limit: cursor ? LATER_PAGE : FIRST_PAGE }, signal);
    },
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    // Coming back to a list finds it as it was left, unless `useRevision` knows better.
    staleTime: Infinity,
  });
}
