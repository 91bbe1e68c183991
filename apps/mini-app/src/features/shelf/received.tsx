import type { HistoryItem } from '@anaquel/contracts';
import { Download, History, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePages } from '../../api/use-pages';
import { BookRow } from '../../ui/book-row';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { PagedList } from '../../ui/paged-list';
import { RequestList } from '../delivery/request-list';
import { unfinished, useRequests } from '../delivery/requests';
import { useSendsFirst, useTransfer } from '../delivery/use-delivery';

function ReceivedBook({ book, format, receivedAt }: HistoryItem): ReactNode {
  const { t, i18n } = useTranslation();
  const sends = useSendsFirst();
  const transfer = useTransfer({ channel: sends ? 'chat' : 'download', bookId: book.id, format });
  const date = new Date(receivedAt).toLocaleDateString(i18n.language, { dateStyle: 'medium' });

  const again = (
    <Button
      look="round"
      icon={sends ? Send : Download}
      busy={transfer.state === 'busy'}
      aria-label={t(sends ? 'shelf.sendAgain' : 'shelf.downloadAgain', { title: book.title })}
      onClick={transfer.start}
    />
  );
  return <BookRow book={book} note={`${date} · ${format.toUpperCase()}`} action={again} />;
}

export function Received(): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('GET /history');
  const requests = unfinished(useRequests());
  const empty = requests.length === 0 && (
    <EmptyState icon={History} title={t('shelf.noHistory')} text={t('shelf.noHistoryHint')} />
  );
  return (
    <>
      <RequestList requests={requests} />
      <PagedList label={t('shelf.history')} kind="books" pages={pages} empty={empty}>
        {(item) => <ReceivedBook key={item.book.id} {...item} />}
      </PagedList>
    </>
  );
}
