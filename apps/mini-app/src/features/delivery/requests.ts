import type { OwnDelivery } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import type { TFunction } from 'i18next';
import { whileInUse } from '../../api/polling';
import { refresh, resource } from '../../api/query-client';

/** A book that Telegram already has arrives at once; an upload may take minutes; an outage, hours. */
const JUST_ASKED_MS = 400;
const MOVING_MS = 2000;
const DELAYED_MS = 10_000;

let askedAt = -Infinity;

/** The ids of the requests whose end the reader has yet to be told of. */
export const awaited = new Set<string>();

export function isOpen({ status }: OwnDelivery): boolean {
  return status === 'queued' || status === 'sending';
}

function pollInterval(requests: OwnDelivery[] = []): number | false {
  const open = requests.filter(isOpen);
  if (open.length === 0) return false;
  if (performance.now() - askedAt < MOVING_MS) return JUST_ASKED_MS;
  return open.every(({ delay }) => delay) ? whileInUse(DELAYED_MS) : MOVING_MS;
}

/** The reader's recent requests for a book in the chat or by mail, latest first, wherever they were made. */
export function useRequests(): OwnDelivery[] | undefined {
  return useQuery({
    ...resource('GET /deliveries', { limit: 100 }),
    refetchInterval: ({ state }) => pollInterval(state.data?.items),
  }).data?.items;
}

/** Call with the requests just made. It resolves once `useRequests` has them. */
export function followRequests(ids: string[]): Promise<void> {
  askedAt = performance.now();
  for (const id of ids) awaited.add(id);
  return refresh('GET /deliveries');
}

/** The open requests, and the failures that the reader has not asked for again. */
export function unfinished(requests: OwnDelivery[] = []): OwnDelivery[] {
  const latestLike = ({ bookId, destination }: OwnDelivery): OwnDelivery | undefined =>
    requests.find((other) => other.bookId === bookId && other.destination === destination);
  return requests.filter(
    (request) => isOpen(request) || (request.status === 'failed' && latestLike(request) === request),
  );
}

/** What is happening to an open request, or why it failed. */
export function stateText({ status, reason, delay, position }: OwnDelivery, t: TFunction): string {
  if (status === 'failed') return reason ?? t('errors.laterHint');
  if (position) return t('send.waiting', { position });
  return delay ?? t(status === 'queued' ? 'send.delayed' : 'send.sending');
}
