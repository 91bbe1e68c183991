import { inUse } from '../search/filter';
import type { NameRow, Snapshot } from '../store/snapshot';
import { facetOf, facetPrefix, idOfFacet, nameId, parentTags } from '../text/facets';
import type { NameCounts } from './name-counts';

/** A node is a tag's row of `names` or, if no book has that very tag, its `parentTag` row. */
interface TagTree {
  /** The id of each nested node's parent, by the node's `num`. */
  parents: Map<number, string>;
  /** The `parentTag` rows whose books count towards a tag's row: [parentTag, tag]. */
  twins: [number, number][];
}

/** Each page gets the same object, by which its order is remembered. */
const mergedCounts = new WeakMap<NameCounts, NameCounts>();

/** The rows of the books that have a tag below this one. */
export function booksBelow(catalog: Snapshot, tag: string): NameRow[] {
  return inUse(catalog, [facetOf('parentTag', tag), facetOf('tagAndParent', tag)]);
}

export function tagTree(catalog: Snapshot): TagTree {
  return catalog.derive('tag tree', () => {
    const [tag, parentTag] = [facetPrefix('tag'), facetPrefix('parentTag')];
    const branches = catalog.rows<{ num: number; facet: string }>(
      'SELECT num, facet FROM names WHERE kind = ?',
      parentTag,
    );
    const dotted = catalog.rows<{ num: number; name: string }>(
      "SELECT num, name FROM names WHERE ? AND kind IN (?, ?) AND instr(name, '.')",
      branches.length +
        catalog.value<number>('SELECT count(*) FROM names WHERE kind = ?', facetPrefix('tagAndParent'))!,
      tag,
      parentTag,
    );
    const parents = new Map<number, string>();
    for (const { num, name } of dotted) {
      const parent = parentTags(name).at(-1);
      if (parent && booksBelow(catalog, parent).length > 0) parents.set(num, nameId(parent));
    }
    const twins = branches.flatMap(({ num, facet }): [number, number][] => {
      const twin = catalog.value<number>('SELECT num FROM names WHERE facet = ?', tag + idOfFacet(facet));
      return twin ? [[num, twin]] : [];
    });
    return { parents, twins };
  });
}

/** With each branch's books under its node. A book has a tag or its `parentTag`, never both. */
export function branchCounts(catalog: Snapshot, counts: NameCounts): NameCounts {
  if (mergedCounts.has(counts)) return mergedCounts.get(counts)!;
  const merged = counts.slice();
  for (const [branch, tag] of tagTree(catalog).twins) {
    merged[tag]! += merged[branch] ?? 0;
    merged[branch] = 0;
  }
  mergedCounts.set(counts, merged);
  return merged;
}
