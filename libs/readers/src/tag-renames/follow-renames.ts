import type { Scope } from '@anaquel/contracts';

/** The books that had the tag `from` have those of `to` instead, or none if it was deleted. */
export interface TagRename {
  from: string;
  to: string[];
  /** Set when `to` is empty only because it is not known. */
  mayBeMerged?: boolean;
}

/** What the catalogue knows of tags, before the renames. */
export interface CatalogTags {
  /** The same for all spellings of one tag. */
  idOf: (tag: string) => string;
  isInUse: (tag: string) => boolean;
}

interface FollowedScope {
  scope: Scope;
  /** The renames that its admins should hear of. */
  causes: TagRename[];
}

export function describeRename({ from, to }: TagRename): string {
  return `${from} → ${to.join(', ') || '?'}`;
}

/**
 * The scope that shows no book after the renames that it hid before. Where no lists can promise that, it
 * is put on hold. Old names stay: other libraries may use them, and this one does until it is rewritten.
 */
export function followRenames(
  scope: Scope,
  renames: TagRename[],
  { idOf, isInUse }: CatalogTags,
): FollowedScope {
  const { allowedTags: allowed, barredTags: barred } = scope;
  const next = { ...scope, allowedTags: allowed && [...allowed], barredTags: [...barred] };
  const causes = new Set<TagRename>();
  const has = (tags: string[], tag: string): boolean => tags.some((listed) => idOf(listed) === idOf(tag));
  // Barring `Fiction` also bars `Fiction.Horror`. Taking any dot for nesting errs towards barring more.
  const mayBeBarred = (tag: string): boolean =>
    tag.split('.').some((_, last, levels) => has(barred, levels.slice(0, last + 1).join('.')));
  const add = (tags: string[], tag: string, cause: TagRename): void => {
    if (has(tags, tag)) return;
    tags.push(tag);
    causes.add(cause);
  };
  const hold = (cause: TagRename): void => {
    next.onHold = true;
    causes.add(cause);
  };

  for (const rename of renames) {
    const { from, to, mayBeMerged } = rename;
    if (mayBeBarred(from)) {
      if (to.length === 0) hold(rename);
      for (const tag of to) add(next.barredTags, tag, rename);
    } else if (allowed && next.allowedTags && has(allowed, from)) {
      // A tag that other books have, or are about to get, would let those books in too.
      const isOnlyOurs = (tag: string): boolean =>
        !isInUse(tag) && renames.every((other) => has(allowed, other.from) || !has(other.to, tag));
      for (const tag of to.filter(isOnlyOurs)) add(next.allowedTags, tag, rename);
      if (!to.some((tag) => has(allowed, tag))) causes.add(rename);
    } else if (allowed && !to.some((tag) => has(barred, tag))) {
      if (mayBeMerged || to.some((tag) => has(allowed, tag))) hold(rename);
    }
  }
  return { scope: next, causes: [...causes] };
}
