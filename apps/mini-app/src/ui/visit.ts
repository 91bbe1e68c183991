import type { AroundNavHandler } from 'wouter';
import { navigate, useLocationProperty } from 'wouter/use-browser-location';

/** What each history entry holds. A change of query or filter stays within one visit. */
interface Visit {
  id: number;
  depth: number;
  /** An open sheet has an entry of its own, so that Back closes it and stays on the page. */
  sheet?: true;
}

export function currentVisit(): Visit {
  return (history.state as Visit | null) ?? { id: 0, depth: 0 };
}

export function useVisitId(): number {
  return useLocationProperty(() => currentVisit().id);
}

export function useSheetIsOpen(): boolean {
  return useLocationProperty(() => currentVisit().sheet === true);
}

export const numberVisits: AroundNavHandler = (go, to, options) => {
  const visit = currentVisit();
  if (options?.replace || to === location.pathname + location.search) go(to, { replace: true, state: visit });
  else go(to, { replace: visit.sheet, state: { id: Date.now(), depth: visit.depth + 1 } });
};

/** The functions that close the open sheets, the topmost last. */
const sheets: (() => void)[] = [];
/** Set while a closed sheet's entry is being dropped: the sheet may have changed the address. */
let addressToKeep: string | undefined;

function matchHistoryToSheets(): void {
  const visit = currentVisit();
  if (addressToKeep) return;
  if (sheets.length > 0 && !visit.sheet) history.pushState({ ...visit, sheet: true }, '');
  if (sheets.length === 0 && visit.sheet) {
    addressToKeep = location.href;
    history.back();
  }
}

/** Has Back call `close`, until the returned function is called. */
export function closeOnBack(close: () => void): () => void {
  sheets.push(close);
  queueMicrotask(matchHistoryToSheets);
  return () => {
    sheets.splice(sheets.indexOf(close), 1);
    queueMicrotask(matchHistoryToSheets);
  };
}

/** Call once, before the router listens. */
export function startVisits(): void {
  if (!history.state) history.replaceState({ id: Date.now(), depth: 0 }, '');
  addEventListener('popstate', () => {
    const address = addressToKeep;
    addressToKeep = undefined;
    if (address) history.replaceState(history.state, '', address);
    if (address || sheets.length === 0) matchHistoryToSheets();
    else sheets.at(-1)?.();
  });
  // A sheet does not outlive a reload.
  matchHistoryToSheets();
}

/** Closes an open sheet, or else goes back; from a page opened by a link, back is home. */
export function goBack(): void {
  const { sheet, depth } = currentVisit();
  if (sheet || depth > 0) history.back();
  else navigate('/', { replace: true, state: { id: Date.now(), depth: 0 } });
}
