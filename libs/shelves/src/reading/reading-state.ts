import type { Place, ReadingChange, ReadingStatus, Standing } from '@anaquel/contracts';

/** One reader's dealings with one book. Times are in milliseconds. */
export interface ReadingState {
  status: ReadingStatus | null;
  stars: number | null;
  wantedAt: number | null;
  startedAt: number | null;
  finishedAt: number | null;
  progress: number;
  place: Place | null;
  device: string | null;
  deviceId: string | null;
  lastReadAt: number | null;
  revision: number;
}

const NO_PLACE = { progress: 0, place: null, device: null, deviceId: null, lastReadAt: null };

export const UNTOUCHED: ReadingState = {
  ...NO_PLACE,
  status: null,
  stars: null,
  wantedAt: null,
  startedAt: null,
  finishedAt: null,
  revision: 0,
};

/** Whether the change would take the place back from where another device has since left it. */
export function isConflict(
  state: ReadingState,
  { progress, baseRevision, deviceId }: ReadingChange,
): boolean {
  if (progress === undefined || baseRevision === undefined || baseRevision === state.revision) return false;
  return state.deviceId !== deviceId && state.progress > progress;
}

function shelved(state: ReadingState, status: ReadingStatus | null, now: number): ReadingState {
  if (status === state.status) return state;
  if (status === 'read') return { ...state, status, finishedAt: now };
  if (status === 'want') return { ...state, status, wantedAt: now };
  if (status === null) return { ...state, status };
  const isAgain = state.finishedAt !== null && state.progress === 1;
  if (!isAgain) return { ...state, status, startedAt: state.startedAt ?? now, finishedAt: null };
  return { ...state, ...NO_PLACE, status, startedAt: now, finishedAt: null, revision: state.revision + 1 };
}

function moved(state: ReadingState, progress: number, change: ReadingChange, now: number): ReadingState {
  const { place = null, device = null, deviceId = null } = change;
  // Looking something up in a finished book does not make it unfinished.
  const status = progress === 1 || state.status === 'read' ? 'read' : 'reading';
  const next = shelved(state, status, now);
  return { ...next, progress, place, device, deviceId, lastReadAt: now, revision: state.revision + 1 };
}

/** The state after a change. What is set by hand wins over what follows from reading. */
export function changed(state: ReadingState, change: ReadingChange, now: number): ReadingState {
  const { progress, status, stars = state.stars } = change;
  let next = { ...state, stars };
  if (status !== undefined) next = shelved(next, status, now);
  if (progress !== undefined && !isConflict(state, change)) next = moved(next, progress, change, now);
  if (status !== undefined) next.status = status;
  for (const date of ['startedAt', 'finishedAt'] as const) {
    const given = change[date];
    if (given !== undefined) next[date] = given === null ? null : Date.parse(given);
  }
  return next;
}

export function standingOf(state: ReadingState): Standing {
  const iso = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());
  return {
    status: state.status,
    progress: state.progress,
    stars: state.stars,
    wantedAt: iso(state.wantedAt),
    startedAt: iso(state.startedAt),
    finishedAt: iso(state.finishedAt),
    lastReadAt: iso(state.lastReadAt),
  };
}
