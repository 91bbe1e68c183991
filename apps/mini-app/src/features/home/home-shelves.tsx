import type { Home, ScanProgress } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { LibraryBig } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { refresh, refreshEverything, resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { CoverShelf } from '../../ui/cover-shelf';
import { EmptyState } from '../../ui/empty-state';
import { ErrorState } from '../../ui/error-state';
import { Section } from '../../ui/page';

const SCAN_POLL_MS = 1500;

const WHOLE_LISTS: Partial<Record<Home['shelves'][number]['kind'], string>> = {
  new: '/search?sort=newest',
  favorites: '/shelf',
  random: '/search?sort=random',
};

/** Follows a running scan, and shows what it brought as soon as there is anything, and again at its end. */
function useScan(shelvesEmpty: boolean): ScanProgress | undefined {
  const { data: scan, dataUpdatedAt } = useQuery({
    ...resource('GET /scan-progress'),
    refetchInterval: ({ state }) => (state.data?.scanning ? SCAN_POLL_MS : false),
  });
  const scanning = scan?.scanning === true;
  const wasScanning = useRef(false);
  useEffect(() => {
    if (wasScanning.current && !scanning) void refreshEverything();
    else if (scanning && shelvesEmpty) void refresh('GET /home');
    wasScanning.current = scanning;
  }, [scanning, shelvesEmpty, dataUpdatedAt]);
  return scan;
}

export function HomeShelves(): ReactNode {
  const { t } = useTranslation();
  const { role } = useMe();
  const { data: home, error, refetch } = useQuery(resource('GET /home'));
  const empty = home?.shelves.length === 0;
  const scan = useScan(empty);

  if (!home && error) return <ErrorState error={error} retry={refetch} />;
  if (!home) return <div className="skeleton shelves" role="status" aria-label={t('common.loading')} />;

  const progress = scan?.scanning && (
    <progress aria-label={t('home.scanning')} value={scan.fraction ?? undefined} />
  );
  if (empty) {
    return progress ? (
      <EmptyState icon={LibraryBig} title={t('home.scanning')} text={t('home.scanningHint')}>
        {progress}
      </EmptyState>
    ) : (
      <EmptyState icon={LibraryBig} title={t('home.empty')} text={t(`home.emptyHint.${role}`)} />
    );
  }
  return (
    <>
      {progress && (
        <div className="scan-banner">
          <span aria-hidden>{t('home.scanning')}</span>
          {progress}
        </div>
      )}
      {home.shelves.map(({ kind, items }) => (
        <Section key={kind} title={t(`home.shelves.${kind}`)} href={WHOLE_LISTS[kind]}>
          <CoverShelf books={items} />
        </Section>
      ))}
    </>
  );
}
