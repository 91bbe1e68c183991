import type { Namespace } from '@anaquel/i18n';
import { useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import { type ComponentType, createElement, type ReactNode } from 'react';
import { ApiError } from '../api/client';
import { queryClient } from '../api/query-client';
import { ErrorState } from './error-state';
import { Spinner } from './spinner';

interface LazyPart<Props> {
  (props: Props): ReactNode;
  preload(): void;
}

/** Some code, once the catalogues that it needs have come too. */
export async function withWords<Code>(code: Promise<Code>, ...catalogues: Namespace[]): Promise<Code> {
  return (await Promise.all([code, i18next.loadNamespaces(catalogues)]))[0];
}

let parts = 0;

/**
 * A component whose code loads on first use. Unlike `React.lazy`, it renders at once when preloaded,
 * which a keystroke and a restored scroll position both depend on.
 */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile: ReactNode = <Spinner page />,
): LazyPart<Props> {
  const code = { queryKey: ['code', parts++], queryFn: load, staleTime: Infinity, gcTime: Infinity };

  function Part(props: Props): ReactNode {
    const { data, isError } = useQuery(code);
    if (data) return createElement(data, props);
    // Browsers remember a failed import, and after an upgrade the file is gone: only a reload helps.
    if (isError) return <ErrorState error={new ApiError(0, 'unreachable')} retry={() => location.reload()} />;
    return meanwhile;
  }
  return Object.assign(Part, { preload: () => void queryClient.prefetchQuery(code) });
}
