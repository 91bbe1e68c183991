import { useState } from 'react';
import { useLocation } from 'wouter';
import { withQuery } from '../api/client';
import { scrollToTop } from './scroll-place';
import { useVisitId } from './visit';

export type AddressState<Name extends string> = Partial<Record<Name, string>>;

function read<Name extends string>(names: readonly Name[]): AddressState<Name> {
  const query = [...new URLSearchParams(location.search)];
  return Object.fromEntries(query.filter(([name]) => names.includes(name as Name))) as AddressState<Name>;
}

/**
 * State that the address's query mirrors, so that links, reloads and the back button keep it.
 * Changing it on `path` replaces the address; from anywhere else, it goes to `path`.
 */
export function useAddressState<Name extends string>(
  path: string,
  names: readonly Name[],
): [AddressState<Name>, (changes: AddressState<Name>) => void] {
  const [currentPath, navigate] = useLocation();
  const visit = useVisitId();
  const [edited, setEdited] = useState<{ visit: number; state: AddressState<Name> }>();
  if (edited && edited.visit !== visit) setEdited(undefined);
  const state = edited?.visit === visit ? edited.state : read(names);

  function change(changes: AddressState<Name>): void {
    const next = { ...state, ...changes };
    const replace = currentPath === path;
    if (replace) {
      setEdited({ visit, state: next });
      scrollToTop();
    }
    try {
      navigate(withQuery(path, next), { replace });
    } catch {
      // Safari refuses more than 100 changes of address in a burst. The state above has the change.
    }
  }
  return [state, change];
}
