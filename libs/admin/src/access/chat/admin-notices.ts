import { type ChangedScope, ReaderEvents } from '@anaquel/readers';
import { bold, cut, lines, paragraphs, type View } from '@anaquel/telegram';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { AccessNotices, type Words } from '../access-notices';
import { ENTRY } from '../links';
import { Entries, keyOf } from './entries';
import { EntryViews, nameOf } from './entry-views';

const SHOWN = 20;

/** Tells the admins of changes to access that they should see. */
@Injectable()
export class AdminNotices implements OnModuleInit {
  constructor(
    private readonly events: ReaderEvents,
    private readonly entries: Entries,
    private readonly views: EntryViews,
    private readonly notices: AccessNotices,
  ) {}

  onModuleInit(): void {
    this.events.on('botLostRights', ({ title }) =>
      this.notices.tellAdmins(({ t }) => t('group.lostRights', { title })),
    );
    this.events.on('limitsKept', (id) =>
      this.showEntry(keyOf('reader', id), ({ t }) => t('reader.limitsKept')),
    );
    this.events.on('scopesFollowedRenames', (renames, changed) =>
      this.notices.tellAdmins((words) => this.renamesView(renames, changed, words)),
    );
  }

  showEntry(key: string, news?: (words: Words) => string): void {
    this.notices.tellAdmins(async (words) => {
      const entry = await this.entries.find(key);
      return entry ? this.views.of(entry, words, news?.(words)) : words.t('gone');
    });
  }

  private async renamesView(renames: string[], changed: ChangedScope[], words: Words): Promise<View> {
    const { t } = words;
    const held = changed.filter(({ isOnHold }) => isOnHold);
    const shown = [...new Set([...held, ...changed])].slice(0, SHOWN);
    const entries = await Promise.all(shown.map(({ kind, id }) => this.entries.find(keyOf(kind, id))));
    return {
      text: paragraphs(
        lines(bold(t('renames.heading')), ...renames.slice(0, SHOWN).map((rename) => cut(rename, 150))),
        held.length < changed.length && t('renames.followed'),
        held.length > 0 && t('renames.held'),
      ),
      buttons: entries
        .filter((entry) => entry !== undefined)
        .map((entry) => [
          ENTRY.with((entry.scope.onHold ? '⏸ ' : '') + cut(nameOf(entry, words), 60), entry.key),
        ]),
    };
  }
}
