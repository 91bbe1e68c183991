import type { Revision } from '@anaquel/contracts';
import { type InfiniteData, type Query, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api } from './client';
import { whileInUse } from './polling';
import { queryClient, refreshWhere, resource } from './query-client';
import type { GetRoute } from './routes';

const POLL_MS = 5000;
/** A list scrolled further than this is not fetched again under the reader's eyes. */
const MAX_REFETCHED_PAGES = 10;

/** Anybody's write changes `state`, so what the catalogue alone decides is spared. */
const CATALOG_ALONE = /^GET \/(books(\/:id\/(editions|similar))?|(authors|series|tags)(\/:id)?|filters)$/;

let known: Revision | undefined;

function isLong(query: Query): boolean {
  const pages = (query.state.data as Partial<InfiniteData<unknown>> | undefined)?.pages;
  return pages !== undefined && pages.length > MAX_REFETCHED_PAGES;
}

async function catchUp(): Promise<Revision> {
  const now = await api('GET /revision');
  const before = known ?? now;
  known = now;
  function isOutdated(route: GetRoute): boolean {
    if (route === 'GET /revision') return false;
    return now.catalog !== before.catalog || (now.state !== before.state && !CATALOG_ALONE.test(route));
  }
  void queryClient.invalidateQueries({
    predicate: (query) => isLong(query) && isOutdated(query.queryKey[0] as GetRoute),
    refetchType: 'none',
  });
  // Awaited, so that on a slow link the next check does not cut these answers off.
  await refreshWhere((route, query) => isOutdated(route) && !isLong(query));
  return now;
}

/**
 * Keeps every `resource` and `usePages` true. One small request asks whether anything has changed: on each
 * new page, on a return to the app, after each mutation, and now and then.
 */
export function useRevision(path: string): void {
  const { refetch } = useQuery({
    ...resource('GET /revision'),
    queryFn: catchUp,
    refetchOnWindowFocus: 'always',
    refetchOnReconnect: 'always',
    refetchInterval: () => whileInUse(POLL_MS),
  });
  useEffect(() => void refetch({ cancelRefetch: known !== undefined }), [path, refetch]);
}
