import type { AroundNavHandler } from 'wouter';
import { navigate, useLocationProperty } from 'wouter/use-browser-location';

/** What each history entry holds. A change of query or filter stays within one visit. */
interface Visit {
  id: number;
  depth: number;
}

const scrollPositions = new Map<number, number>();

function currentVisit(): Visit {
  return (history.state as Visit | null) ?? { id: 0, depth: 0 };
}

export const numberVisits: AroundNavHandler = (go, to, options) => {
  const visit = currentVisit();
  const replace = options?.replace === true || to === location.pathname + location.search;
  go(to, { replace, state: replace ? visit : { id: Date.now(), depth: visit.depth + 1 } });
};

export function useVisitId(): number {
  return useLocationProperty(() => currentVisit().id);
}

export function saveScroll(): void {
  scrollPositions.set(currentVisit().id, scrollY);
}

export function savedScroll(): number {
  return scrollPositions.get(currentVisit().id) ?? 0;
}

/** Closes an open sheet, or else goes back; from a page opened by a link, back is home. */
export function goBack(): void {
  const sheet = document.querySelector<HTMLDialogElement>('dialog[open]');
  if (sheet) sheet.close();
  else if (currentVisit().depth > 0) history.back();
  else navigate('/', { replace: true, state: { id: Date.now(), depth: 0 } });
}
