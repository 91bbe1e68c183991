import type { Follow, FollowRequest } from '@anaquel/contracts';
import { useMutation, type UseMutationResult, useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import { api, ApiError } from '../../api/client';
import { refresh, resource } from '../../api/query-client';
import { host } from '../../host/current-host';
import { toast } from '../../ui/toast';
import { requireWriteAccess } from '../delivery/use-delivery';

async function report(error: Error): Promise<void> {
  if (!(error instanceof ApiError && error.code === 'too-many-follows')) return toast(error);
  await i18next.loadNamespaces('devices');
  toast(i18next.t('follows.tooMany', { ns: 'devices' }));
}

/** Ends a follow that exists, or begins the one described. */
export function useFollowToggle(): UseMutationResult<unknown, Error, Follow | FollowRequest> {
  return useMutation({
    async mutationFn(follow: Follow | FollowRequest) {
      host.haptic('selection');
      if ('id' in follow) return api('DELETE /follows/:id', { id: follow.id });
      await requireWriteAccess();
      return api('POST /follows', { body: follow });
    },
    onSuccess: () => refresh('GET /follows'),
    onError: report,
  });
}

export function useFollow(request: FollowRequest): Follow | undefined {
  return useQuery(resource('GET /follows', request)).data?.items[0];
}
