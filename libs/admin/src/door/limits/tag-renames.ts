import { Catalog } from '@anaquel/catalog';
import { WHOLE_CATALOG } from '@anaquel/contracts';
import { IngestEvents, type TagRename } from '@anaquel/ingest';
import { StateDatabase } from '@anaquel/platform';
import { bold, cut, lines, paragraphs, type View } from '@anaquel/telegram';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { nameOf } from '../chat/card-views';
import { DoorNotices, type Words } from '../door-notices';
import { CARD } from '../links';
import { followRenames } from './follow-renames';
import { type Holder, Holders } from './holders';

const SHOWN = 20;

const logger = new Logger('Access');

function arrow({ from, to }: TagRename): string {
  return `${from} → ${to.join(', ') || '?'}`;
}

function notice(causes: TagRename[], changed: Holder[], words: Words): View {
  const { t } = words;
  const held = changed.filter(({ scope }) => scope.onHold);
  const label = (holder: Holder): string =>
    (holder.scope.onHold ? '⏸ ' : '') + cut(nameOf(holder, words), 60);
  return {
    text: paragraphs(
      lines(bold(t('renames.heading')), ...causes.slice(0, SHOWN).map((cause) => cut(arrow(cause), 150))),
      held.length < changed.length && t('renames.followed'),
      held.length > 0 && t('renames.held'),
    ),
    buttons: [...new Set([...held, ...changed])]
      .slice(0, SHOWN)
      .map((holder) => [CARD.with(label(holder), holder.key)]),
  };
}

/** Keeps every scope as narrow as it was when tags are renamed, before the renamed books can be seen. */
@Injectable()
export class TagRenames implements OnModuleInit {
  constructor(
    private readonly ingest: IngestEvents,
    private readonly state: StateDatabase,
    private readonly catalog: Catalog,
    private readonly holders: Holders,
    private readonly notices: DoorNotices,
  ) {}

  onModuleInit(): void {
    this.ingest.on('tagsRenamed', (renames) => this.follow(renames));
  }

  private follow(renames: TagRename[]): void {
    const isInUse = (tag: string): boolean => this.catalog.name(WHOLE_CATALOG, 'tag', tag) !== null;
    const causes = new Set<TagRename>();
    const changed: Holder[] = [];
    this.state.transaction(() => {
      for (const holder of this.holders.withOwnScope()) {
        const followed = followRenames(holder.scope, renames, isInUse);
        if (followed.causes.length === 0) continue;
        this.holders.change(holder, { scope: followed.scope });
        changed.push({ ...holder, scope: followed.scope });
        for (const cause of followed.causes) causes.add(cause);
      }
    });
    if (changed.length === 0) return;
    const held = changed.filter(({ scope }) => scope.onHold).length;
    logger.warn(
      `Tags that scopes name have changed (${[...causes].map(arrow).join('; ')}). ` +
        `Scopes to check: ${changed.length}, of which on hold: ${held}.`,
    );
    this.notices.tellAdmins((words) => notice([...causes], changed, words));
  }
}
