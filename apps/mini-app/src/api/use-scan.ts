import type { ScanProgress } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { refresh, resource } from './query-client';

const POLL_MS = 1500;

/** The running scan, if there is one. While the page has nothing to show, books appear as they are found. */
export function useScan(pageIsEmpty: boolean): ScanProgress | undefined {
  const { data: scan, dataUpdatedAt } = useQuery({
    ...resource('GET /scan-progress'),
    refetchInterval: ({ state }) => state.data?.scanning === true && POLL_MS,
  });
  const scanning = scan?.scanning === true;
  useEffect(() => {
    if (scanning && pageIsEmpty) void refresh('GET /revision');
  }, [scanning, pageIsEmpty, dataUpdatedAt]);
  return scanning ? scan : undefined;
}
