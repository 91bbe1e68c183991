import type { ScanProgress } from '@anaquel/contracts';
import { LibraryBig } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState } from './empty-state';

function Progress({ scan }: { scan: ScanProgress }): ReactNode {
  const { t } = useTranslation();
  return <progress aria-label={t('home.scanning')} value={scan.fraction ?? undefined} />;
}

/** Stands for a list that a running scan may yet fill. */
export function ScanWait({ scan }: { scan: ScanProgress }): ReactNode {
  const { t } = useTranslation();
  return (
    <EmptyState icon={LibraryBig} title={t('home.scanning')} text={t('home.scanningHint')}>
      <Progress scan={scan} />
    </EmptyState>
  );
}

/** Goes above a list that a running scan may add to. */
export function ScanBanner({ scan }: { scan: ScanProgress }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="scan-banner">
      <span aria-hidden>{t('home.scanning')}</span>
      <Progress scan={scan} />
    </div>
  );
}
