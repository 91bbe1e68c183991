import { Heart } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../api/session';
import { usePages } from '../../api/use-pages';
import { BookRow } from '../../ui/book-row';
import { EmptyState } from '../../ui/empty-state';
import { PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { Tabs } from '../../ui/tabs';
import { Following } from '../follows/following';
import { Received } from './received';

function Favorites(): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('GET /favorites');
  const empty = <EmptyState icon={Heart} title={t('shelf.noFavorites')} text={t('shelf.noFavoritesHint')} />;
  return (
    <PagedList label={t('shelf.favorites')} kind="books" pages={pages} empty={empty}>
      {(book) => <BookRow book={book} />}
    </PagedList>
  );
}

const LISTS = { favorites: Favorites, history: Received, following: Following };

export function ShelfPage({ list }: { list: keyof typeof LISTS }): ReactNode {
  const { t } = useTranslation();
  const { hasChat } = useMe();
  const List = LISTS[list];
  const tabs = [
    { href: '/shelf', text: t('shelf.favorites') },
    { href: '/shelf/history', text: t('shelf.history') },
    ...(hasChat ? [{ href: '/shelf/following', text: t('follows.following') }] : []),
  ];
  return (
    <>
      <PageTitle>{t('nav.shelf')}</PageTitle>
      <Tabs label={t('nav.shelf')} tabs={tabs} />
      <List />
    </>
  );
}
