import type { BookItem, HistoryItem, Page } from '@anaquel/contracts';
import { Check, Download, Heart, History, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../api/session';
import { usePages } from '../../api/use-pages';
import { host } from '../../host/current-host';
import { BookRow } from '../../ui/book-row';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { Tabs } from '../../ui/tabs';
import { toast } from '../../ui/toast';
import { useDownload, useSend } from '../delivery/use-delivery';
import { Following } from '../follows/following';

function Favorites(): ReactNode {
  const { t } = useTranslation();
  const pages = usePages<Page<BookItem>>('/favorites');
  const empty = <EmptyState icon={Heart} title={t('shelf.noFavorites')} text={t('shelf.noFavoritesHint')} />;
  return (
    <PagedList label={t('shelf.favorites')} kind="books" pages={pages} empty={empty}>
      {(book) => <BookRow book={book} />}
    </PagedList>
  );
}

function ReceivedBook({ book, format, receivedAt }: HistoryItem): ReactNode {
  const { t, i18n } = useTranslation();
  const sends = useMe().hasChat && host.kind === 'telegram';
  const sending = useSend(book.id, (error) => toast(error ?? t('send.done')));
  const downloading = useDownload(book.id, toast);
  const transfer = sends ? sending : downloading;
  const date = new Date(receivedAt).toLocaleDateString(i18n.language, { dateStyle: 'medium' });

  const again = (
    <Button
      look="round"
      icon={transfer.state === 'done' ? Check : sends ? Send : Download}
      busy={transfer.state === 'busy'}
      aria-label={t(sends ? 'shelf.sendAgain' : 'shelf.downloadAgain', { title: book.title })}
      onClick={() => transfer.start(format)}
    />
  );
  return <BookRow book={book} note={`${date} · ${format.toUpperCase()}`} action={again} />;
}

function Received(): ReactNode {
  const { t } = useTranslation();
  const pages = usePages<Page<HistoryItem>>('/history');
  const empty = <EmptyState icon={History} title={t('shelf.noHistory')} text={t('shelf.noHistoryHint')} />;
  return (
    <PagedList label={t('shelf.history')} kind="books" pages={pages} empty={empty}>
      {(item) => <ReceivedBook key={item.book.id} {...item} />}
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
