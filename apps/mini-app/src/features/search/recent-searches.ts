import type { Me } from '@anaquel/contracts';
import { queryClient } from '../../api/query-client';
import { meQuery } from '../../api/session';
import { type Stored, stored } from '../../host/stored';

const KEPT = 8;

/** Kept on the device only, and apart for each account that uses it. */
function store(): Stored {
  return stored('localStorage', `searches.${queryClient.getQueryData<Me>(meQuery.queryKey)?.id}`);
}

export function recentSearches(): string[] {
  return store().read()?.split('\n') ?? [];
}

export function rememberSearch(query: string | undefined): void {
  const text = query?.trim();
  if (!text) return;
  const others = recentSearches().filter((other) => other.toLowerCase() !== text.toLowerCase());
  store().write([text, ...others].slice(0, KEPT).join('\n'));
}

export function forgetSearches(): void {
  store().write(null);
}
