import type { Home } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { LibraryBig } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { useScan } from '../../api/use-scan';
import { CoverShelf } from '../../ui/cover-shelf';
import { EmptyState } from '../../ui/empty-state';
import { ErrorState } from '../../ui/error-state';
import { Section } from '../../ui/page';
import { ScanBanner, ScanWait } from '../../ui/scan-notes';
import { forgetPlaces } from '../reader/keeping/on-device';

const WHOLE_LISTS: Partial<Record<Home['shelves'][number]['kind'], string>> = {
  'continue-reading': '/shelf/reading',
  new: '/search?sort=newest',
  favorites: '/shelf',
  random: '/search?sort=random',
};

export function HomeShelves(): ReactNode {
  const { t } = useTranslation();
  const { id, role } = useMe();
  const { data: home, error, refetch, isFetchedAfterMount } = useQuery(resource('GET /home'));
  const empty = home?.shelves.length === 0;
  const scan = useScan(empty);
  // As after /forget, of which this device hears in no other way.
  const readsNothing = isFetchedAfterMount && home?.shelves.every(({ kind }) => kind !== 'continue-reading');
  useEffect(() => {
    if (readsNothing) forgetPlaces(id);
  }, [readsNothing, id]);

  if (!home && error) return <ErrorState error={error} retry={refetch} />;
  if (!home) return <div className="skeleton shelves" role="status" aria-label={t('common.loading')} />;

  if (empty && scan) return <ScanWait scan={scan} />;
  if (empty)
    return <EmptyState icon={LibraryBig} title={t('home.empty')} text={t(`home.emptyHint.${role}`)} />;
  return (
    <>
      {scan && <ScanBanner scan={scan} />}
      {home.shelves.map(({ kind, items, because, progress }) => (
        <Section
          key={kind + (because?.id ?? '')}
          title={t(`home.shelves.${kind}`, { title: because?.title })}
          href={WHOLE_LISTS[kind]}
        >
          <CoverShelf books={items} progress={progress} />
        </Section>
      ))}
    </>
  );
}
