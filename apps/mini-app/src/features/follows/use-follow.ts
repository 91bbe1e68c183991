import type { Follow, FollowRequest } from '@anaquel/contracts';
import { useMutation, type UseMutationResult, useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import { api, codeOf } from '../../api/client';
import { refresh, resource } from '../../api/query-client';
import { host } from '../../host/current-host';
import { toast } from '../../ui/toast';
import { requireWriteAccess } from '../delivery/use-delivery';

async function report(error: Error): Promise<void> {
  if (codeOf(error) === 'too-many-wishes') return toast(i18next.t('follows.tooManyWishes'));
  if (codeOf(error) !== 'too-many-follows') return toast(error);
  await i18next.loadNamespaces('devices');
  toast(i18next.t('follows.tooMany', { ns: 'devices' }));
}

type Toggled = Follow | FollowRequest | { text: string };

/** Ends a follow that exists, or begins the one described: with `text`, a wish. */
export function useFollowToggle(): UseMutationResult<unknown, Error, Toggled> {
  return useMutation({
    async mutationFn(follow: Toggled) {
      host.haptic('selection');
      if ('id' in follow) return api('DELETE /follows/:id', { id: follow.id });
      await requireWriteAccess();
      return 'text' in follow
        ? api('POST /wishes', { body: follow })
        : api('POST /follows', { body: follow });
    },
    onSuccess: () => refresh('GET /follows'),
    onError: report,
  });
}

export function useFollow(request: FollowRequest): Follow | undefined {
  return useQuery(resource('GET /follows', request)).data?.items[0];
}
