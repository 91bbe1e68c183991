import type { Activity, AdminStatus } from '@anaquel/contracts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { resource } from '../../../api/query-client';

/** Slow while nothing happens, because a free tunnel counts every request. */
const BUSY_MS = 1500;
const QUIET_MS = 5000;

/** Polls while the calling component is mounted and the page is visible. */
export function useLive<Answer>(path: string, isBusy: (answer: Answer) => boolean): UseQueryResult<Answer> {
  return useQuery({
    ...resource<Answer>(path),
    staleTime: 0,
    refetchOnWindowFocus: true,
    refetchInterval: ({ state: { data } }) => (data && isBusy(data) ? BUSY_MS : QUIET_MS),
  });
}

export function useStatus(): UseQueryResult<AdminStatus> {
  return useLive<AdminStatus>('/admin/status', ({ scanning }) => scanning);
}

export function useActivity(): UseQueryResult<Activity> {
  return useLive<Activity>('/admin/activity', ({ updates, queue }) => updates.running + queue.sending > 0);
}
