import type { ReadingStatus } from '@anaquel/contracts';
import { Heart } from 'lucide-react';
import { createElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../api/session';
import { usePages } from '../../api/use-pages';
import { BookRow } from '../../ui/book-row';
import { EmptyState } from '../../ui/empty-state';
import { PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { Tabs } from '../../ui/tabs';
import { AllLists } from '../curated-lists/parts';
import { Following } from '../follows/following';
import { ReadingShelf } from '../reading/reading-shelf';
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

const LISTS = { favorites: Favorites, lists: AllLists, history: Received, following: Following };

function isList(name: string): name is keyof typeof LISTS {
  return name in LISTS;
}

export function ShelfPage({ list }: { list: keyof typeof LISTS | ReadingStatus }): ReactNode {
  const { t } = useTranslation(['app', 'curated', 'reading']);
  const { hasChat } = useMe();
  const tabs = [
    { href: '/shelf', text: t('shelf.favorites') },
    { href: `/shelf/${isList(list) ? 'reading' : list}`, text: t('reading:books') },
    { href: '/shelf/lists', text: t('curated:title') },
    { href: '/shelf/history', text: t('shelf.history') },
    ...(hasChat ? [{ href: '/shelf/following', text: t('follows.following') }] : []),
  ];
  return (
    <>
      <PageTitle>{t('nav.shelf')}</PageTitle>
      <Tabs label={t('nav.shelf')} tabs={tabs} />
      {isList(list) ? createElement(LISTS[list]) : <ReadingShelf status={list} />}
    </>
  );
}
