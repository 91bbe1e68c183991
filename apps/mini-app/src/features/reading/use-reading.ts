import type { Reading, ReadingChange } from '@anaquel/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { api, codeOf } from '../../api/client';
import { queryClient, resource } from '../../api/query-client';
import { host } from '../../host/current-host';
import { toast } from '../../ui/toast';

type ChangeByHand = Pick<ReadingChange, 'status' | 'stars' | 'startedAt' | 'finishedAt'>;

/** A book's shelf, dates and rating. A change shows at once. */
export function useReading(bookId: string): [Reading | undefined, (change: ChangeByHand) => void] {
  const { t } = useTranslation('reading');
  const saved = resource('GET /books/:id/reading', { id: bookId });
  const { data } = useQuery(saved);
  const { mutate, isPending, variables } = useMutation({
    // Quick taps reach the server in order.
    scope: { id: `reading ${bookId}` },
    mutationFn: (body: ChangeByHand) => api('PUT /books/:id/reading', { id: bookId, body }),
    async onSuccess(answer) {
      await queryClient.cancelQueries(saved);
      queryClient.setQueryData(saved.queryKey, answer);
    },
    onError: (error) => toast(codeOf(error) === 'shelf-full' ? t('shelfFull') : error),
  });
  function change(body: ChangeByHand): void {
    host.haptic('selection');
    mutate(body);
  }
  return [data && { ...data, ...(isPending && variables) }, change];
}
