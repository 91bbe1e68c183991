import { useState } from 'react';

/** An editor sends only what was touched, so that another admin's change to the rest survives. */
export function useChanges<Changes extends object>(): [Partial<Changes>, (more: Changes) => void] {
  const [changes, setChanges] = useState<Partial<Changes>>({});
  return [changes, (more) => setChanges({ ...changes, ...more })];
}
