import type { Scope } from './scope';

export const WHOLE_CATALOG: Scope = { libraries: null, allowedTags: null, barredTags: [] };

export function isRestricted(scope: Scope): boolean {
  return (
    Boolean(scope.libraries ?? scope.allowedTags ?? scope.alsoAllowedTags ?? scope.onHold) ||
    scope.barredTags.length > 0
  );
}
