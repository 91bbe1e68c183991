import { useMutation, useQuery } from '@tanstack/react-query';
import { Heart } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { queryClient, resource } from '../../api/query-client';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { toast } from '../../ui/toast';

export function FavoriteButton({ bookId }: { bookId: string }): ReactNode {
  const { t } = useTranslation();
  const saved = resource('GET /favorites/:id', { id: bookId });
  const { data } = useQuery(saved);
  const change = useMutation({
    // Quick taps reach the server in order.
    scope: { id: `favorite ${bookId}` },
    mutationFn: (favorite: boolean) => api(`${favorite ? 'PUT' : 'DELETE'} /favorites/:id`, { id: bookId }),
    async onSuccess(answer) {
      await queryClient.cancelQueries(saved);
      queryClient.setQueryData(saved.queryKey, answer);
    },
    onError: toast,
  });
  const favorite = change.isPending ? change.variables : data?.favorite === true;

  return (
    <Button
      look="tile"
      icon={Heart}
      aria-pressed={favorite}
      onClick={() => {
        host.haptic('selection');
        change.mutate(!favorite);
      }}
    >
      {t('book.favorite')}
    </Button>
  );
}
