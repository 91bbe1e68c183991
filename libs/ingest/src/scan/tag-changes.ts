import { type BookRecord, nameId, UNKNOWN_TAGS } from '@anaquel/catalog';
import type { TagRename } from './protocol';

interface LostTag {
  name: string;
  books: number;
  /** The tags that those books have now. */
  heirs: Map<string, { books: number; gained: boolean }>;
}

export function barringTags({ tags, bars }: Pick<BookRecord, 'tags' | 'bars'>): string[] {
  return bars ? tags.concat(bars.filter((tag) => tag !== UNKNOWN_TAGS)) : tags;
}

export function hasTag(tags: string[], tag: string): boolean {
  return tags.includes(tag) || tags.some((other) => nameId(other) === nameId(tag));
}

/**
 * Tells renamed and merged tags from what happened to their books, which needs no help from the source:
 * a tag was renamed to those that some of its books gained and all of them now have.
 */
export class TagChanges {
  private readonly lost = new Map<string, LostTag>();

  /** True if the book lost a tag. */
  note(before: string[], after: string[]): boolean {
    const dropped = before.filter((tag) => !hasTag(after, tag));
    for (const name of dropped) {
      const tag: LostTag = this.lost.get(nameId(name)) ?? { name, books: 0, heirs: new Map() };
      this.lost.set(nameId(name), tag);
      tag.books++;
      for (const heirName of after) {
        const heir = tag.heirs.get(heirName) ?? { books: 0, gained: false };
        tag.heirs.set(heirName, { books: heir.books + 1, gained: heir.gained || !hasTag(before, heirName) });
      }
    }
    return dropped.length > 0;
  }

  /** A tag that `survives` on some other book was only taken off these. */
  takeRenames(survives: (tag: string) => boolean): TagRename[] {
    const gone = [...this.lost.values()].filter(({ name }) => !survives(name));
    this.lost.clear();
    return gone.map(({ name, books, heirs }) => ({
      from: name,
      to: [...heirs].filter(([, heir]) => heir.gained && heir.books === books).map(([heirName]) => heirName),
    }));
  }
}
