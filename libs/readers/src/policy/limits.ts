import { isRestricted, type Limits, type Scope, WHOLE_CATALOG } from '@anaquel/contracts';

export const NO_LIMITS: Limits = { scope: WHOLE_CATALOG, dailyQuota: null };

const NO_BOOKS: Scope = { libraries: [], allowedTags: [], barredTags: [] };

/** A person's own limits. Null leaves one to their group. */
export interface OwnLimits {
  scope: Scope | null;
  dailyQuota: number | null;
}

/** Own limits, with the others' where there are none. */
export function filledFrom(own: OwnLimits, others: Limits = NO_LIMITS): OwnLimits {
  return {
    scope: own.scope ?? (isRestricted(others.scope) ? others.scope : null),
    dailyQuota: own.dailyQuota ?? others.dailyQuota,
  };
}

/** The scope as the catalogue takes it: one on hold shows nothing. */
export function visibleThrough(scope: Scope): Scope {
  if (scope.onHold) return NO_BOOKS;
  return isRestricted(scope) ? scope : WHOLE_CATALOG;
}

function inBoth(first: string[] | null, second: string[] | null): string[] | null {
  return first && second ? first.filter((name) => second.includes(name)) : (first ?? second);
}

/** Shows exactly the books that both scopes show. It is for one request, and is never stored. */
export function withinBoth(first: Scope, second: Scope): Scope {
  if (!isRestricted(first)) return second;
  if (!isRestricted(second)) return first;
  return {
    libraries: inBoth(first.libraries, second.libraries),
    allowedTags: second.allowedTags ?? first.allowedTags,
    alsoAllowedTags: second.allowedTags && first.allowedTags,
    barredTags: [...new Set([...first.barredTags, ...second.barredTags])],
  };
}

/** Limits that can be stored, and that give nothing which either of these withholds. */
export function strictest(first: Limits, second: Limits): Limits {
  const quota = Math.min(first.dailyQuota ?? Infinity, second.dailyQuota ?? Infinity);
  const { libraries, barredTags } = withinBoth(first.scope, second.scope);
  const scope: Scope = {
    libraries,
    allowedTags: inBoth(first.scope.allowedTags, second.scope.allowedTags),
    barredTags,
  };
  if (first.scope.onHold || second.scope.onHold) scope.onHold = true;
  return { scope, dailyQuota: quota === Infinity ? null : quota };
}
