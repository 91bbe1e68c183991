import type { CuratedList } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { Check, ListOrdered, Pencil, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { statusOf } from '../../api/client';
import { resource } from '../../api/query-client';
import { usePages } from '../../api/use-pages';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { ErrorState } from '../../ui/error-state';
import { BackButton, PageTitle } from '../../ui/page';
import { Pager } from '../../ui/pager';
import { Spinner } from '../../ui/spinner';
import { Byline } from './all-lists';
import { ListActions } from './list-actions';
import { ListedRow } from './listed-row';

function Contents({ list }: { list: CuratedList }): ReactNode {
  const { t } = useTranslation(['curated', 'app']);
  const pages = usePages('GET /lists/:id/books', { id: list.id });
  const [isEditing, setEditing] = useState(false);
  const canEdit =
    list.canManage || pages.data?.pages.some(({ items }) => items.some((item) => item.canChange));
  return (
    <div className="curated-list">
      <PageTitle>{list.name}</PageTitle>
      <p className="muted">
        <Byline list={list} />
        {list.by !== '' && ' · '}
        {t('app:common.books', { count: list.books })}
      </p>
      <div className="list-actions">
        {canEdit && (
          <Button icon={isEditing ? Check : Pencil} onClick={() => setEditing(!isEditing)}>
            {t(isEditing ? 'done' : 'edit')}
          </Button>
        )}
        <ListActions list={list} isEditing={isEditing} />
      </div>
      <Pager
        pages={pages}
        empty={<EmptyState icon={ListOrdered} title={t('app:shelf.noHistory')} text={t('empty')} />}
      >
        {(items, loadMore) => (
          <>
            {/* Notes make rows of any height, which a virtual list cannot hold. */}
            <ol aria-label={t('app:search.results')}>
              {items.map((listed, position) => (
                <ListedRow key={listed.book.id} {...{ list, listed, position, isEditing }} />
              ))}
            </ol>
            {loadMore && (
              <Button look="plain" busy={pages.isFetchingNextPage} onClick={loadMore}>
                {t('more')}
              </Button>
            )}
          </>
        )}
      </Pager>
    </div>
  );
}

export function ListPage({ id }: { id: string }): ReactNode {
  const { t } = useTranslation('curated');
  const { data: list, error, refetch } = useQuery(resource('GET /lists/:id', { id }));
  function body(): ReactNode {
    if (statusOf(error) === 404) return <EmptyState icon={SearchX} title={t('refused.list-not-found')} />;
    if (list) return <Contents list={list} />;
    return error ? <ErrorState error={error} retry={refetch} /> : <Spinner page />;
  }
  return (
    <>
      <BackButton />
      {body()}
    </>
  );
}
