import { Catalog, nameId } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import type { BookEdit } from '@anaquel/ingest';
import { StateDatabase } from '@anaquel/platform';
import { AccessPolicy } from '@anaquel/readers';
import { Injectable } from '@nestjs/common';
import type { FollowRow } from './follow.entity';

interface Heir {
  kind: 'author' | 'series';
  /** The id that a book has lost. */
  target: string;
  /** The id and the name that it has instead. */
  heir: string;
  name: string;
}

function heirsOf({ before, after }: BookEdit): Heir[] {
  const [had, has] = [before.authors.map(nameId), after.authors.map(nameId)];
  const gained = after.authors.filter((name) => !had.includes(nameId(name)));
  const authors = had
    .filter((target) => !has.includes(target))
    .flatMap((target) => gained.map((name): Heir => ({ kind: 'author', target, heir: nameId(name), name })));
  if (!before.series || !after.series) return authors;

  // A parted series' id ends in its author's.
  const parts = [
    ...['', ...had.filter((id) => has.includes(id))].map((id) => ({ target: id, heir: id })),
    ...authors,
  ];
  const [from, to, name] = [nameId(before.series), nameId(after.series), after.series];
  const series = parts.map(({ target, heir }): Heir => ({
    kind: 'series',
    target: from + target,
    heir: to + heir,
    name,
  }));
  return [...authors, ...series.filter(({ target, heir }) => target !== heir)];
}

/** An id comes from a name, so when an author or a series is renamed, merged or split, its follows must move. */
@Injectable()
export class FollowRenames {
  constructor(
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
    private readonly policy: AccessPolicy,
  ) {}

  note(edits: BookEdit[]): void {
    const count = this.state.prepared(
      `INSERT INTO follow_heirs SELECT :kind, :target, :heir, :name, 1
       WHERE EXISTS (SELECT 1 FROM follows WHERE kind = :kind AND target = :target)
       ON CONFLICT DO UPDATE SET books = books + 1`,
    );
    for (const heir of edits.flatMap(heirsOf)) count.run(heir);
  }

  /**
   * A name that no book has any more gives way to what most of its books have now.
   * Call it after all edits are matched, or the renamed books would be news to their own followers.
   */
  settle(): void {
    const heirs = this.state
      .prepared<Heir>(
        `SELECT * FROM follow_heirs AS one
         WHERE books = (SELECT max(books) FROM follow_heirs WHERE kind = one.kind AND target = one.target)`,
      )
      .all();
    if (heirs.length === 0) return;
    const renames = heirs.filter(({ kind, target }) => !this.catalog.name(WHOLE_CATALOG, kind, target));
    const followers = this.state.prepared<FollowRow>('SELECT * FROM follows WHERE kind = ? AND target = ?');
    const moves = renames.flatMap((to) =>
      followers.all(to.kind, to.target).map((follow) => ({ follow, to })),
    );
    this.state.transaction(() => {
      for (const { follow, to } of moves) this.copy(follow, to);
      for (const { follow } of moves) this.state.prepared('DELETE FROM follows WHERE id = ?').run(follow.id);
      this.state.prepared('DELETE FROM follow_heirs').run();
    });
  }

  private copy({ id, readerId, name: oldName }: FollowRow, { kind, heir, name }: Heir): void {
    const scope = this.policy.callerFor(readerId)?.scope;
    const mayKnowName = scope && this.catalog.name(scope, kind, heir);
    const copyId = this.state
      .prepared<number>(
        `INSERT INTO follows (readerId, kind, target, name) VALUES (?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET name = name RETURNING id`,
      )
      .pluck()
      .get(readerId, kind, heir, mayKnowName ? name : oldName);
    this.state.prepared('UPDATE OR IGNORE follow_news SET followId = ? WHERE followId = ?').run(copyId, id);
  }
}
