import type { Activity, AdminStatus } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { Bell, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { resource } from '../../../api/query-client';
import { Notice } from '../../../ui/notice';
import { Pairs } from '../../../ui/pairs';
import { QueueCard } from '../deliveries/queue-card';
import { ScanCard } from '../libraries/scan-card';
import { Card } from '../parts/card';
import { Failure, Pending } from '../parts/failure';
import { useActivity, useStatus } from '../parts/live';
import { useWords } from '../parts/words';
import { BotCard } from './bot-card';
import { CacheChart, DeliveryCharts, SearchCharts } from './charts';

/** What waits for an admin on another page. */
function Reminders({ status }: { status: AdminStatus }): ReactNode {
  const { t } = useWords();
  const wishes = useQuery(resource('GET /admin/wishes', { status: 'open', limit: 1 })).data?.items ?? [];
  const review = (href: string): ReactNode => (
    <Link href={href} className="button tinted">
      {t('review')}
    </Link>
  );
  return (
    <>
      {status.libraries
        .filter(({ state }) => state === 'offline')
        .map(({ id, name }) => (
          <Notice key={id} title={t('owner:alert.offline', { name })}>
            {review('/admin/libraries')}
          </Notice>
        ))}
      {status.requests > 0 && (
        <Notice calm icon={UserPlus} title={t('people.requestsWaiting')}>
          {review('/admin/people?list=requests')}
        </Notice>
      )}
      {wishes.length > 0 && (
        <Notice calm icon={Bell} title={t('wishes:admin.waiting')}>
          {review('/admin/wishes')}
        </Notice>
      )}
    </>
  );
}

function DataWarnings({ activity: { data, backup } }: { activity: Activity }): ReactNode {
  const { t } = useWords();
  return (
    <>
      {data.isDiskFull && <Notice title={t('owner:alert.diskFull')} />}
      {data.isStateDamaged ? (
        <Notice title={t('owner:alert.stateDamaged')} />
      ) : (
        backup.problem && <Notice title={t('owner:alert.backupFailed')} text={backup.problem} />
      )}
    </>
  );
}

function ServerCard({ activity }: { activity: Activity }): ReactNode {
  const { t, moment, size } = useWords();
  const { backup } = activity;
  const isAwaited = backup.isOn && !backup.problem;
  return (
    <Card title={t('server.title')}>
      <Pairs
        look="readings"
        pairs={[
          [t('owner:version'), activity.version],
          [
            t('owner:backup.last'),
            backup.lastAt ? moment(backup.lastAt) : isAwaited ? '…' : t('owner:backup.none'),
          ],
          [t('server.started'), moment(activity.startedAt)],
          [t('server.memory'), size(activity.memoryBytes)],
          [t('server.queue'), t(`server.driver.${activity.queue.driver}`)],
          [t('charts.notUploaded'), size(activity.queue.totals.bytesSaved)],
        ]}
      />
      {!backup.isOn && <p className="note">{t('owner:backup.hint')}</p>}
    </Card>
  );
}

export function OverviewPage(): ReactNode {
  const { data: activity, dataUpdatedAt: now, error: activityError } = useActivity();
  const { data: status, error: statusError } = useStatus();
  const error = activityError ?? statusError;
  if (!activity || !status) return <Pending error={error} />;
  return (
    <>
      {error && <Failure error={error} />}
      <DataWarnings activity={activity} />
      <Reminders status={status} />
      <div className="cards live">
        <BotCard activity={activity} />
        <QueueCard queue={activity.queue} />
        <ScanCard status={status} />
      </div>
      <div className="cards">
        <SearchCharts activity={activity} now={now} />
        <DeliveryCharts activity={activity} now={now} />
        <CacheChart activity={activity} />
        <ServerCard activity={activity} />
      </div>
    </>
  );
}
