import type { ReactNode } from 'react';
import { Spinner } from '../../../ui/spinner';
import { useStatus } from '../parts/live';
import { Failure } from '../parts/notice';
import { LibraryCard } from './library-card';
import { ScanCard } from './scan-card';

export function LibrariesPage(): ReactNode {
  const { data: status, error } = useStatus();
  if (!status) return error ? <Failure error={error} /> : <Spinner page />;
  return (
    <div className="beside">
      <div className="stack">
        {error && <Failure error={error} />}
        <ScanCard status={status} />
      </div>
      <div className="stack">
        {status.libraries.map((library) => (
          <LibraryCard key={library.id} library={library} />
        ))}
      </div>
    </div>
  );
}
