import type { LedgerEntry } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { useMe } from '../../../api/session';
import { ActionButton } from '../parts/action';
import { Entry, StateLabel } from '../parts/entry';
import { dotted, useWords } from '../parts/words';
import { nameOf } from '../people/names';

const TONES = { queued: 'warn', sending: 'warn', sent: 'good', failed: 'bad' } as const;

/** The id stands in for someone whom the library no longer knows. */
export function useReaderName(id: number): string {
  const words = useWords();
  const me = useMe();
  const { data } = useQuery({
    queryKey: ['reader', id],
    queryFn: () => api('GET /admin/readers/:id', { id }),
    enabled: id !== me.id && id > 0,
    retryOnMount: false,
  });
  return nameOf(words, id === me.id ? me : (data ?? { id, name: '' }));
}

export function DeliveryEntry({ delivery }: { delivery: LedgerEntry }): ReactNode {
  const { t, size, moment } = useWords();
  const { id, title, status, reason, detail, destination } = delivery;
  const reader = useReaderName(delivery.readerId);
  const state = destination === 'download' ? t('deliveries.downloaded') : t(`deliveries.status.${status}`);
  return (
    <Entry
      title={title}
      state={
        reason === 'cancelled' ? (
          <StateLabel tone="plain">{t('deliveries.cancelled')}</StateLabel>
        ) : (
          <StateLabel tone={TONES[status]}>{state}</StateLabel>
        )
      }
      lines={[
        <>
          <bdi>{reader}</bdi> ·{' '}
          {dotted(
            delivery.format.toUpperCase(),
            size(delivery.size),
            destination === 'email' && t('deliveries.mailed'),
          )}
        </>,
        moment(delivery.requestedAt),
        reason && <em>{t(`deliveries.reason.${reason}`)}</em>,
        status !== 'sent' && detail,
      ]}
    >
      {status === 'failed' && (
        <ActionButton call={() => api('POST /admin/deliveries/:id/retry', { id })}>
          {t('app:common.retry')}
        </ActionButton>
      )}
      {status === 'queued' && (
        <ActionButton
          danger
          call={() => api('POST /admin/deliveries/:id/cancel', { id })}
          question={{ title, text: t('deliveries.cancelWarning'), yes: t('deliveries.cancel') }}
        >
          {t('deliveries.cancel')}
        </ActionButton>
      )}
    </Entry>
  );
}
