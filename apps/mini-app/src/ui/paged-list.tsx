import type { Page } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Pages } from '../api/use-pages';
import { CoversPaused } from './cover';
import { Pager } from './pager';
import { Spinner } from './spinner';
import { type RowKind, VirtualList } from './virtual-list';

interface PagedListProps<Item> {
  label: string;
  kind: RowKind;
  pages: Pages<Page<Item>>;
  empty: ReactNode;
  children: (item: Item) => ReactNode;
}

/** A paged list that grows as it is scrolled. */
export function PagedList<Item>({ pages, empty, ...list }: PagedListProps<Item>): ReactNode {
  const { t } = useTranslation();
  const skeleton = <div className={`skeleton ${list.kind}`} role="status" aria-label={t('common.loading')} />;
  return (
    <Pager pages={pages} empty={empty} loading={skeleton}>
      {(items, loadMore) => (
        <div className="paged-list" aria-busy={pages.isPlaceholderData}>
          <CoversPaused value={pages.isPlaceholderData}>
            <VirtualList {...list} items={items} loadMore={loadMore} />
          </CoversPaused>
          {loadMore && <Spinner page />}
        </div>
      )}
    </Pager>
  );
}
