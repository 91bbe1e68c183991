import type { Activity, AdminStatus } from '@anaquel/contracts';
import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { whileInUse } from '../../../api/polling';
import { resource } from '../../../api/query-client';

const BUSY_MS = 1500;
const QUIET_MS = 5000;

/** Polls while the calling component is mounted and the page is visible. */
export function useLive<Data>(
  options: UseQueryOptions<Data>,
  isBusy: (answer: Data) => boolean,
): UseQueryResult<Data> {
  return useQuery({
    ...options,
    staleTime: 0,
    refetchOnWindowFocus: true,
    refetchInterval: ({ state: { data } }) => (data && isBusy(data) ? BUSY_MS : whileInUse(QUIET_MS)),
  });
}

export function useStatus(): UseQueryResult<AdminStatus> {
  return useLive(resource('GET /admin/status'), ({ scanning }) => scanning);
}

export function useActivity(): UseQueryResult<Activity> {
  return useLive(
    resource('GET /admin/activity'),
    ({ updates, queue }) => updates.running + queue.sending > 0,
  );
}
