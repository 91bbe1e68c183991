import type { Scan } from '../scan';
import type { CalibreDatabase } from './calibre-database';

/**
 * After a rebuild or a restore, the catalogue cannot show which tags its books lost. Calibre keeps a
 * tag's id through a rename, so state.db remembers the names by id for that case.
 */
export async function followTagTable(scan: Scan, database: CalibreDatabase): Promise<void> {
  const tags = database.tags();
  const tagNames = JSON.stringify(tags);
  const [stored] = scan.rows<{ namesById: string }>('calibre_tags');
  if (stored?.namesById === tagNames) return;
  if (stored && !scan.catalogued) {
    const nameById = new Map(tags);
    const names = new Set(nameById.values());
    const before = JSON.parse(stored.namesById) as typeof tags;
    const renames = before
      .filter(([, name]) => !names.has(name))
      .map(([id, from]) => {
        const name = nameById.get(id);
        return name === undefined ? { from, to: [], mayBeMerged: true } : { from, to: [name] };
      });
    if (renames.length > 0) await scan.server.renameTags(renames);
  }
  await scan.server.record({ tagNames });
}
