import { READING_STATUSES, type ReadingStatus, type ShelvedBook } from '@anaquel/contracts';
import { formatPercent, formatRating } from '@anaquel/i18n';
import { useMutation } from '@tanstack/react-query';
import { BookCheck, Bookmark, BookOpen, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { usePages } from '../../api/use-pages';
import { host } from '../../host/current-host';
import { BookRow } from '../../ui/book-row';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { PagedList } from '../../ui/paged-list';
import { Tabs } from '../../ui/tabs';
import { toast } from '../../ui/toast';

const ICONS = { reading: BookOpen, want: Bookmark, read: BookCheck };
const DATES = { reading: 'startedAt', want: 'wantedAt', read: 'finishedAt' } as const;

function ShelvedRow({ status, item }: { status: ReadingStatus; item: ShelvedBook }): ReactNode {
  const { t, i18n } = useTranslation('reading');
  const date = item[DATES[status]];
  const facts = [
    formatRating((item.stars ?? 0) * 2),
    status === 'reading' && item.progress > 0
      ? t('progress', { percent: formatPercent(item.progress, i18n.language) })
      : date && new Date(date).toLocaleDateString(i18n.language, { dateStyle: 'medium' }),
  ];
  return <BookRow book={item.book} note={facts.filter(Boolean).join(' · ')} />;
}

function Shelf({ status }: { status: ReadingStatus }): ReactNode {
  const { t } = useTranslation('reading');
  const pages = usePages('GET /reading', { status });
  const name = t(`shelves.${status}`);
  const empty = <EmptyState icon={ICONS[status]} title={name} text={t(`empty.${status}`)} />;
  return (
    <PagedList label={name} kind="books" pages={pages} empty={empty}>
      {(item) => <ShelvedRow status={status} item={item} />}
    </PagedList>
  );
}

/** Needs the `reading` catalogue. */
export function ReadingShelf({ status }: { status: ReadingStatus }): ReactNode {
  const { t } = useTranslation('reading');
  const save = useMutation({
    mutationFn: async () => host.download(await api('POST /reading/export/link')),
    onError: toast,
  });
  const tabs = READING_STATUSES.map((shelf) => ({ href: `/shelf/${shelf}`, text: t(`shelves.${shelf}`) }));

  return (
    <>
      <div className="reading-tabs">
        <Tabs label={t('books')} tabs={tabs} />
        <Button
          look="round"
          icon={Download}
          aria-label={t('export.everything')}
          busy={save.isPending}
          onClick={() => save.mutate()}
        />
      </div>
      <Shelf key={status} status={status} />
    </>
  );
}
