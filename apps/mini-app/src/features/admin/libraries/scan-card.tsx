import type { AdminStatus, ScanStep } from '@anaquel/contracts';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { Pairs } from '../../../ui/pairs';
import { ActionButton } from '../parts/action';
import { Card } from '../parts/card';
import { StateLabel } from '../parts/entry';
import { dotted, useWords } from '../parts/words';

function Progress({ step }: { step: ScanStep }): ReactNode {
  const { t, number, span } = useWords();
  const { library, phase, done, total, secondsLeft } = step;
  return (
    <div className="scan-step">
      <p>{t(`scan.phase.${phase}`, { library })}</p>
      <progress aria-label={t('scan.running')} value={total ? done / total : undefined} />
      <p className="note">
        {dotted(
          total ? t('charts.hits', { hits: done, total }) : done > 0 && number(done),
          secondsLeft !== null && t('scan.left', { time: span(secondsLeft, 'second') }),
        )}
      </p>
    </div>
  );
}

export function ScanCard({
  status: { books, hiddenBooks, scanning, scan, libraries },
}: {
  status: AdminStatus;
}): ReactNode {
  const { t, number } = useWords();
  const problems = libraries.reduce((total, { lastScan }) => total + (lastScan?.problems ?? 0), 0);
  return (
    <Card
      title={t('scan.title')}
      aside={scanning && <StateLabel tone="warn">{t('scan.running')}</StateLabel>}
    >
      <Pairs
        look="figures"
        pairs={[
          [t('tabs.books'), number(books)],
          [t('tabs.libraries'), number(libraries.length)],
          [t('scan.problems'), number(problems)],
        ]}
      />
      {hiddenBooks > 0 && <p className="note">{t('owner:stats.hidden', { number: hiddenBooks })}</p>}
      {scan && <Progress step={scan} />}
      <div className="actions">
        <ActionButton call={() => api('POST /admin/scans')} icon={RefreshCw} news={t('scan.started')}>
          {t('scan.all')}
        </ActionButton>
      </div>
    </Card>
  );
}
