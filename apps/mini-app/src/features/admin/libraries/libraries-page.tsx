import type { ReactNode } from 'react';
import { Failure, Pending } from '../parts/failure';
import { useStatus } from '../parts/live';
import { LibraryCard } from './library-card';
import { ScanCard } from './scan-card';

export function LibrariesPage(): ReactNode {
  const { data: status, error } = useStatus();
  if (!status) return <Pending error={error} />;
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
