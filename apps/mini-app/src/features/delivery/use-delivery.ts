import type { Delivery } from '@anaquel/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import { useEffect, useEffectEvent } from 'react';
import { api, ApiError } from '../../api/client';
import { resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';

export interface Transfer {
  start(format: string): void;
  /** The format last asked for. */
  format: string | undefined;
  state: 'idle' | 'busy' | 'done';
  /** The place in the upload queue, while it waits there. */
  position?: number;
  error: Error | null;
}

/** Whether a book's main action is to send it to the chat, and not to download it. */
export function useSendsFirst(): boolean {
  return useMe().hasChat && host.kind === 'telegram';
}

/** Asks for the reader's leave where Telegram needs it, and rejects without it. */
export async function requireWriteAccess(): Promise<void> {
  if (!(await host.allowMessages())) throw new ApiError(409, 'not-sent', i18next.t('send.needsPermission'));
}

function isSettled(delivery: Delivery | undefined): boolean {
  return delivery?.status === 'sent' || delivery?.status === 'failed';
}

type OnSettled = (error: Error | null) => void;

/** Asks for a delivery and follows it until it has been made, or has failed. */
function useDelivery(ask: (format: string) => Promise<Delivery>, onSettled: OnSettled): Transfer {
  const request = useMutation({ mutationFn: ask });
  const { data: delivery = request.data } = useQuery({
    ...resource('GET /deliveries/:id', { id: request.data?.id ?? '' }),
    enabled: request.isSuccess,
    staleTime: 0,
    // A cached book is there at once; an upload may take minutes.
    refetchInterval: ({ state }) =>
      !isSettled(state.data) && Math.min(3000, 250 * (1 + state.dataUpdateCount + state.errorUpdateCount)),
  });

  const sent = delivery?.status === 'sent';
  const error =
    delivery?.status === 'failed'
      ? new ApiError(409, 'not-sent', delivery.reason ?? i18next.t('errors.laterHint'))
      : request.error;
  const settled = sent || error !== null;

  const report = useEffectEvent(() => {
    host.haptic(sent ? 'success' : 'error');
    onSettled(error);
  });
  useEffect(() => {
    if (settled) report();
  }, [settled]);

  return {
    start: request.mutate,
    format: request.variables,
    state: sent ? 'done' : request.isIdle || error ? 'idle' : 'busy',
    position: delivery?.position,
    error,
  };
}

export function useSend(bookId: string, onSettled: OnSettled): Transfer {
  return useDelivery(async (format) => {
    await requireWriteAccess();
    return api('POST /deliveries', { body: { bookId, format } });
  }, onSettled);
}

/** Names no format: the server knows which ones e-readers take by mail, and says so if the book has none. */
export function useMail(bookId: string, onSettled: OnSettled): Transfer {
  return useDelivery(() => api('POST /mailings', { body: { bookId } }), onSettled);
}

export function useDownload(bookId: string, onError?: (error: Error) => void): Transfer {
  const { mutate, variables, isPending, error } = useMutation({
    mutationFn: (format: string) => api('POST /books/:id/files/:format/link', { id: bookId, format }),
    onSuccess: (link) => host.download(link),
    onError,
  });
  return { start: mutate, format: variables, state: isPending ? 'busy' : 'idle', error };
}
