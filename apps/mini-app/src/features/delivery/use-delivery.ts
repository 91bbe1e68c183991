import type { OwnDelivery } from '@anaquel/contracts';
import { useMutation } from '@tanstack/react-query';
import i18next from 'i18next';
import { useEffect, useRef } from 'react';
import { api, ApiError } from '../../api/client';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { toast } from '../../ui/toast';
import { followRequests, isOpen, useRequests } from './requests';

/** For this long after it was asked for, a book that arrived shows as sent, and is not offered again. */
const RECENT_MS = 600_000;

export type Channel = OwnDelivery['destination'] | 'download';

export interface Transfer {
  start: () => void;
  state: 'idle' | 'busy' | 'done';
  /** The latest request, whether it was made here, on an earlier visit or in the chat. */
  request: OwnDelivery | undefined;
  /** Why asking was refused. */
  refusal: Error | null;
  askedHere: boolean;
}

/** Whether a book's main action is to send it to the chat, and not to download it. */
export function useSendsFirst(): boolean {
  return useMe().hasChat && host.kind === 'telegram';
}

/** Asks for the reader's leave where Telegram needs it, and rejects without it. */
export async function requireWriteAccess(): Promise<void> {
  if (!(await host.allowMessages())) throw new ApiError(409, 'not-sent', i18next.t('send.needsPermission'));
}

async function ask(channel: Channel, bookId: string, format: string | undefined): Promise<void> {
  if (channel === 'download') {
    return host.download(
      await api('POST /books/:id/files/:format/link', { id: bookId, format: format ?? '' }),
    );
  }
  if (channel === 'chat') await requireWriteAccess();
  const { id } = await api(channel === 'chat' ? 'POST /deliveries' : 'POST /mailings', {
    body: { bookId, format },
  });
  await followRequests([id]);
}

function stateOf(request: OwnDelivery | undefined): Transfer['state'] {
  if (request && isOpen(request)) return 'busy';
  return request?.status === 'sent' && Date.now() - Date.parse(request.requestedAt) < RECENT_MS
    ? 'done'
    : 'idle';
}

interface TransferOptions {
  channel: Channel;
  bookId: string;
  /** Without one, the server chooses. */
  format: string | undefined;
  /** Whether the caller shows `refusal` itself. Otherwise, and once the reader has left, a toast does. */
  showsRefusal?: boolean;
}

/** One way for one book to reach the reader. */
export function useTransfer({ channel, bookId, format, showsRefusal = false }: TransferOptions): Transfer {
  const shown = useRef(false);
  useEffect(() => {
    shown.current = showsRefusal;
    return () => void (shown.current = false);
  }, [showsRefusal]);

  const asking = useMutation({
    mutationFn: (wanted: string | undefined) => ask(channel, bookId, wanted),
    onError(error) {
      host.haptic('error');
      if (!shown.current) toast(error);
    },
  });
  const request = useRequests()?.find(
    (one) => one.bookId === bookId && one.destination === channel && (!format || one.format === format),
  );
  // Another format can be asked for while one is on its way.
  const isThisFormat = asking.variables === format;
  return {
    start: () => asking.mutate(format),
    state: asking.isPending && isThisFormat ? 'busy' : stateOf(request),
    request,
    refusal: isThisFormat ? asking.error : null,
    askedHere: !asking.isIdle,
  };
}
