import type { MailSetup, OwnDelivery } from '@anaquel/contracts';
import { CircleAlert, Hourglass, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'wouter';
import { queryClient } from '../../api/query-client';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { stored } from '../../host/stored';
import { Button } from '../../ui/button';
import { Spinner } from '../../ui/spinner';
import { toast } from '../../ui/toast';
import { mailQuery } from '../devices/mail-query';
import { awaited, isOpen, stateText, unfinished, useRequests } from './requests';

const HISTORY = '/shelf/history';
const KEPT_DISMISSALS = 100;

/** Tells of the requests that end while the app is open, once the last of them has. */
function useArrivalNews(requests: OwnDelivery[] | undefined): void {
  const { t } = useTranslation();
  useEffect(() => {
    for (const request of requests ?? []) if (isOpen(request)) awaited.add(request.id);
    const ended = requests?.filter((request) => awaited.has(request.id) && !isOpen(request)) ?? [];
    if (!ended[0] || requests?.some((request) => isOpen(request) && !request.delay)) return;
    for (const { id } of ended) awaited.delete(id);

    const arrived = ended.every(({ status }) => status === 'sent');
    host.haptic(arrived ? 'success' : 'error');
    const address = queryClient.getQueryData<MailSetup>(mailQuery.queryKey)?.address;
    if (arrived && ended[0].destination === 'chat') toast(t('send.done'));
    else if (arrived && address) toast(t('mail.done', { address }));
  }, [requests, t]);
}

/** The failures that the reader has seen and put away, kept on the device. */
function useDismissed(): [string[], (ids: string[]) => void] {
  const store = stored('localStorage', `dismissed.${useMe().id}`);
  const [dismissed, setDismissed] = useState(() => store.read()?.split(' ') ?? []);
  function dismiss(ids: string[]): void {
    const all = [...ids, ...dismissed].slice(0, KEPT_DISMISSALS);
    store.write(all.join(' '));
    setDismissed(all);
  }
  return [dismissed, dismiss];
}

/** Shows on every page what is on its way to the reader, and what did not arrive. */
export function RequestsBar(): ReactNode {
  const { t } = useTranslation();
  const [path] = useLocation();
  const requests = useRequests();
  const [dismissed, dismiss] = useDismissed();
  useArrivalNews(requests);

  const news = unfinished(requests).filter(
    ({ id, status }) => status !== 'failed' || !dismissed.includes(id),
  );
  const failed = news.filter(({ status }) => status === 'failed');
  const shown = failed.length > 0 ? failed : news;
  const first = shown.find(({ delay }) => delay) ?? shown.at(-1);
  // History, and a book's own page, say the same at more length.
  if (!first || path === HISTORY || news.every(({ bookId }) => path === `/books/${bookId}`)) return null;

  const count = shown.length;
  const several = t(failed.length > 0 ? 'send.failed' : 'send.onTheWay', { count });
  const waiting = first.delay ? <Hourglass /> : <Spinner />;
  return (
    <aside className="requests-bar" data-failed={failed.length > 0} aria-live="polite">
      <Link href={HISTORY}>
        {failed.length > 0 ? <CircleAlert /> : waiting}
        <span>
          <strong dir="auto">{count > 1 || failed.length > 0 || first.delay ? several : first.title}</strong>
          <span>{stateText(first, t)}</span>
        </span>
      </Link>
      {failed.length > 0 && (
        <Button
          look="round"
          icon={X}
          aria-label={t('common.close')}
          onClick={() => dismiss(failed.map(({ id }) => id))}
        />
      )}
    </aside>
  );
}
