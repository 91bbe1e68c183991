import { Send, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { resource } from '../../../api/query-client';
import { EmptyState } from '../../../ui/empty-state';
import { useAddressState } from '../../../ui/use-address-state';
import { Failure, Pending } from '../parts/failure';
import { ChipChoice } from '../parts/fields';
import { List } from '../parts/list';
import { useLive } from '../parts/live';
import { useWords } from '../parts/words';
import { DeliveryEntry, useReaderName } from './delivery-entry';
import { QueueCard } from './queue-card';

const STATUSES = ['queued', 'sending', 'failed', 'sent'] as const;

function ReaderFilter({ id, onClear }: { id: number; onClear: () => void }): ReactNode {
  const { t } = useWords();
  return (
    <div className="chips">
      <button type="button" className="chip" data-active title={t('app:common.clear')} onClick={onClear}>
        <span dir="auto">{useReaderName(id)}</span>
        <X />
      </button>
    </div>
  );
}

export function DeliveriesPage(): ReactNode {
  const { t } = useWords();
  const [filters, change] = useAddressState('/admin/deliveries', ['status', 'readerId']);
  const { data: queue, error } = useLive(resource('GET /admin/queue'), ({ sending }) => sending > 0);
  if (!queue) return <Pending error={error} />;
  return (
    <div className="beside">
      <div className="stack">
        {error && <Failure error={error} />}
        <QueueCard queue={queue} />
      </div>
      <div className="stack">
        <ChipChoice
          label={t('show')}
          value={filters.status ?? ''}
          choices={[
            { value: '', text: t('all') },
            ...STATUSES.map((value) => ({ value, text: t(`deliveries.status.${value}`) })),
          ]}
          onChange={(status) => change({ status })}
        />
        {filters.readerId && (
          <ReaderFilter id={Number(filters.readerId)} onClear={() => change({ readerId: '' })} />
        )}
        <List
          label={t('tabs.deliveries')}
          route="GET /admin/deliveries"
          input={filters}
          version={JSON.stringify([queue.waiting, queue.sending, queue.totals])}
          idOf={({ id }) => id}
          empty={<EmptyState icon={Send} title={t('deliveries.none')} />}
        >
          {(delivery) => <DeliveryEntry delivery={delivery} />}
        </List>
      </div>
    </div>
  );
}
