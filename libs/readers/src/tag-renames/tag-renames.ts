import type { Scope } from '@anaquel/contracts';
import { StateDatabase } from '@anaquel/platform';
import { Injectable, Logger } from '@nestjs/common';
import { Groups } from '../groups/groups';
import { Invites } from '../people/invites';
import { Readers } from '../people/readers';
import { type ChangedScope, ReaderEvents } from '../reader-events';
import { type CatalogTags, describeRename, followRenames, type TagRename } from './follow-renames';

const logger = new Logger('Access');

/** Keeps every scope as narrow as it was when tags are renamed. */
@Injectable()
export class TagRenames {
  constructor(
    private readonly state: StateDatabase,
    private readonly readers: Readers,
    private readonly groups: Groups,
    private readonly invites: Invites,
    private readonly events: ReaderEvents,
  ) {}

  /** It commits before it returns, so call it before the renamed books can be seen. */
  follow(renames: TagRename[], tags: CatalogTags): void {
    const causes = new Set<TagRename>();
    const changed: ChangedScope[] = [];
    const followAll = <Id extends string | number>(
      kind: ChangedScope['kind'],
      rows: { id: Id; scope: Scope | null }[],
      store: (id: Id, scope: Scope) => unknown,
    ): void => {
      for (const { id, scope } of rows) {
        const followed = scope && followRenames(scope, renames, tags);
        if (!followed?.causes.length) continue;
        store(id, followed.scope);
        changed.push({ kind, id, isOnHold: followed.scope.onHold === true });
        for (const cause of followed.causes) causes.add(cause);
      }
    };
    this.state.transaction(() => {
      followAll('reader', this.readers.withOwnScope(), (id, scope) => this.readers.write(id, { scope }));
      followAll('group', this.groups.all(), (id, scope) => this.groups.write(id, { scope }));
      followAll('invite', this.invites.scopes(), (id, scope) => this.invites.setScope(id, scope));
    });
    if (changed.length === 0) return;
    const described = [...causes].map(describeRename);
    logger.warn(
      `Tags that scopes name have changed (${described.join('; ')}). ` +
        `Scopes to check: ${changed.length}, of which on hold: ${changed.filter(({ isOnHold }) => isOnHold).length}.`,
    );
    this.events.emit('scopesFollowedRenames', described, changed);
  }
}
