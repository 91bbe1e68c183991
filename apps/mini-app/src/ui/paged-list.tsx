import type { Page } from '@anaquel/contracts';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Pages } from '../api/use-pages';
import { CoversPaused } from './cover';
import { ErrorState } from './error-state';
import { Spinner } from './spinner';
import { type RowKind, VirtualList } from './virtual-list';

interface PagedListProps<Item> {
  label: string;
  kind: RowKind;
  pages: Pages<Page<Item>>;
  empty: ReactNode;
  children: (item: Item) => ReactNode;
}

/** An endless list with its loading, empty and failed states. */
export function PagedList<Item>({ pages, empty, ...list }: PagedListProps<Item>): ReactNode {
  const { t } = useTranslation();
  const { data, error, hasNextPage, isFetching, isPlaceholderData } = pages;
  const items = useMemo(() => data?.pages.flatMap((page) => page.items) ?? [], [data]);

  if (!data) {
    if (error) return <ErrorState error={error} retry={pages.refetch} />;
    return <div className={`skeleton ${list.kind}`} role="status" aria-label={t('common.loading')} />;
  }
  if (items.length === 0 && !hasNextPage) return empty;

  function loadMore(): void {
    if (!isFetching && !isPlaceholderData && !error) void pages.fetchNextPage();
  }
  return (
    <div className="paged-list" aria-busy={isPlaceholderData}>
      <CoversPaused value={isPlaceholderData}>
        <VirtualList {...list} items={items} endless={hasNextPage} onNearEnd={loadMore} />
      </CoversPaused>
      {hasNextPage && (error ? <ErrorState error={error} retry={pages.fetchNextPage} /> : <Spinner page />)}
    </div>
  );
}
