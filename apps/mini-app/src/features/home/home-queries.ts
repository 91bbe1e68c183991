import type { Home, ScanProgress } from '@anaquel/contracts';
import { queryClient, resource } from '../../api/query-client';

export const homeQuery = resource<Home>('/home');
export const scanQuery = resource<ScanProgress>('/scan-progress');

export function prefetchHome(): void {
  void queryClient.prefetchQuery(homeQuery);
  void queryClient.prefetchQuery(scanQuery);
}
