import type { OwnDelivery } from '@anaquel/contracts';
import { CircleAlert, Hourglass, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { Button } from '../../ui/button';
import { Spinner } from '../../ui/spinner';
import { stateText } from './requests';
import { useTransfer } from './use-delivery';

function RequestRow({ request }: { request: OwnDelivery }): ReactNode {
  const { t } = useTranslation();
  const { bookId, title, format, destination, status, delay } = request;
  const again = useTransfer({ channel: destination, bookId, format });
  const waiting = delay ? <Hourglass /> : <Spinner />;
  return (
    <li className="row" data-failed={status === 'failed'}>
      {status === 'failed' ? <CircleAlert /> : waiting}
      <Link href={`/books/${bookId}`}>
        <strong dir="auto">{title}</strong>
        <span className="muted">{stateText(request, t)}</span>
      </Link>
      {status === 'failed' && (
        <Button
          look="round"
          icon={RotateCw}
          aria-label={t('shelf.sendAgain', { title })}
          busy={again.state === 'busy'}
          onClick={again.start}
        />
      )}
    </li>
  );
}

/** The books that are on their way, or did not arrive, each with its state or cause. */
export function RequestList({ requests }: { requests: OwnDelivery[] }): ReactNode {
  const { t } = useTranslation();
  if (requests.length === 0) return null;
  return (
    <ul className="group requests" aria-label={t('send.requests')}>
      {requests.map((request) => (
        <RequestRow key={request.id} request={request} />
      ))}
    </ul>
  );
}
