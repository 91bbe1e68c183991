import { useQuery } from '@tanstack/react-query';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { usePages } from '../../api/use-pages';
import { Avatar } from '../../ui/avatar';
import { BookRow } from '../../ui/book-row';
import { ErrorState } from '../../ui/error-state';
import { BackButton, PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { Spinner } from '../../ui/spinner';
import { SendSeries } from '../delivery/send-series';
import { FollowButton } from '../follows/follow-button';

/** An author's books, or a series in reading order. */
export function CollectionPage({ kind, id }: { kind: 'author' | 'series'; id: string }): ReactNode {
  const { t } = useTranslation();
  const { hasChat } = useMe();
  const isSeries = kind === 'series';
  const route = isSeries ? 'GET /series/:id' : 'GET /authors/:id';
  const { data: named, error, refetch } = useQuery(resource(route, { id }));
  const pages = usePages('GET /books', { [kind]: id });

  return (
    <>
      <BackButton />
      {named ? (
        <>
          <header className="collection">
            <Avatar name={named.name} icon={isSeries ? Layers : undefined} />
            <div>
              <PageTitle>{named.name}</PageTitle>
              <p className="muted">{t('common.books', { count: named.books })}</p>
            </div>
            {hasChat && <FollowButton kind={kind} target={named.id} />}
            {isSeries && <SendSeries seriesId={named.id} />}
          </header>
          <PagedList label={t('search.results')} kind="books" pages={pages} empty={null}>
            {(book) => <BookRow book={book} />}
          </PagedList>
        </>
      ) : error ? (
        <ErrorState error={error} retry={refetch} />
      ) : (
        <Spinner page />
      )}
    </>
  );
}
