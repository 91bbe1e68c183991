import type { ReactNode } from 'react';
import { ErrorState } from './error-state';
import { BackButton } from './page';
import { Spinner } from './spinner';

/** Stands for a page whose subject has not come. */
export function PendingPage({ error, retry }: { error: Error | null; retry: () => unknown }): ReactNode {
  return (
    <>
      <BackButton />
      {error ? <ErrorState error={error} retry={retry} /> : <Spinner page />}
    </>
  );
}
