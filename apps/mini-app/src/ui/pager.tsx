import type { Page } from '@anaquel/contracts';
import { type ComponentType, type ReactNode, useMemo } from 'react';
import type { Pages } from '../api/use-pages';
import { ErrorState } from './error-state';
import { Spinner } from './spinner';

interface PagerProps<Item> {
  pages: Pages<Page<Item>>;
  empty: ReactNode;
  loading?: ReactNode;
  failure?: ComponentType<{ error: Error; retry: () => unknown }>;
  /** `loadMore` is there while a next page can be asked for. */
  children: (items: Item[], loadMore: (() => void) | undefined) => ReactNode;
}

/** The states of any paged list: loading, failed, empty, or the items so far. */
export function Pager<Item>(props: PagerProps<Item>): ReactNode {
  const { pages, empty, loading = <Spinner page />, failure: Failure = ErrorState, children } = props;
  const { data, error, hasNextPage, isFetching, isFetchNextPageError, isPlaceholderData } = pages;
  const items = useMemo(() => data?.pages.flatMap((page) => page.items) ?? [], [data]);
  const failure = error && (
    <Failure error={error} retry={isFetchNextPageError ? pages.fetchNextPage : pages.refetch} />
  );

  if (!data) return failure ?? loading;
  if (items.length === 0 && !hasNextPage) return failure ?? empty;

  function loadMore(): void {
    if (!isFetching && !isPlaceholderData) void pages.fetchNextPage();
  }
  return (
    <>
      {children(items, hasNextPage && !error ? loadMore : undefined)}
      {failure}
    </>
  );
}
