import { isRestricted, type Scope } from '@anaquel/contracts';
import { Libraries } from '@anaquel/catalog';
import { BotIdentity } from '@anaquel/platform';
import { type Group, type Invite, Memberships, type Reader, Readers } from '@anaquel/readers';
import {
  bold,
  code,
  cut,
  type Keyboard,
  lines,
  paragraphs,
  type Text,
  urlButton,
  type View,
} from '@anaquel/telegram';
import { Injectable } from '@nestjs/common';
import type { Words } from '../access-notices';
import type { Entry } from './entries';
import * as links from '../links';

const GROUP_SWITCHES = ['allowed', 'membersAreReaders', 'filesAllowed'] as const;

export function groupSwitch(name: string | undefined): (typeof GROUP_SWITCHES)[number] | undefined {
  return GROUP_SWITCHES.find((known) => known === name);
}

export function checkbox(label: string, isOn: boolean): string {
  return `${isOn ? '✅' : '⬜'} ${cut(label, 50)}`;
}

export function nameOf(entry: Entry, { t, locale }: Words): string {
  if (entry.kind === 'group') return entry.group.title || String(entry.group.id);
  if (entry.kind === 'reader') {
    const { name, username, id } = entry.reader;
    return (name || String(id)) + (username ? ` (@${username})` : '');
  }
  const { maxUses, uses, expiresAt } = entry.invite;
  const date = new Date(expiresAt).toLocaleDateString(locale, { dateStyle: 'medium' });
  return t('invite.name', { count: maxUses - uses, date });
}

/** The message that shows a reader, a group or an invite, with the buttons that change it. */
@Injectable()
export class EntryViews {
  constructor(
    private readonly readers: Readers,
    private readonly memberships: Memberships,
    private readonly libraries: Libraries,
    private readonly bot: BotIdentity,
  ) {}

  of(entry: Entry, words: Words, news?: string): View {
    const { t } = words;
    const { key, kind, scope, dailyQuota } = entry;
    const { text, buttons = [] } = this.particulars(entry, words);
    const isLimited = kind !== 'reader' || this.readers.roleOf(entry.reader.id) !== 'admin';
    const quota = dailyQuota === null ? t('quota.none') : t('quota.books', { count: dailyQuota });
    return {
      text: paragraphs(
        news,
        lines(bold(nameOf(entry, words)), text),
        isLimited && lines(this.scopeText(scope, words), quota),
      ),
      buttons: [
        ...buttons,
        isLimited ? [links.SCOPE.with(t('scope.button'), key), links.QUOTA.with(t('quota.button'), key)] : [],
        scope.onHold ? [links.RESUME.with(t('scope.resume'), key)] : [],
        [links.LIST.with(`‹ ${t(`lists.${kind}s`)}`, `${kind}s`)],
      ],
    };
  }

  scopeText(scope: Scope, { t }: Words): Text {
    const listed = (names: string[]): string => cut(names.join(', '), 900) || '—';
    const libraries = scope.libraries?.map((id) => this.libraries.get(id)?.name ?? id);
    return lines(
      scope.onHold && bold(t('scope.onHold')),
      !isRestricted(scope) && t('scope.everything'),
      libraries && t('scope.libraries', { names: listed(libraries) }),
      scope.allowedTags && t('scope.allowedTags', { names: listed(scope.allowedTags) }),
      scope.barredTags.length > 0 && t('scope.barredTags', { names: listed(scope.barredTags) }),
    );
  }

  private particulars(entry: Entry, words: Words): View {
    if (entry.kind === 'reader') return this.reader(entry.reader, entry.key, words);
    if (entry.kind === 'group') return this.group(entry.group, entry.key, words);
    return this.invite(entry.invite, entry.key, words);
  }

  private reader({ id, request, mayAddBooks }: Reader, key: string, { t }: Words): View {
    const role = this.readers.roleOf(id);
    const group = this.memberships.groupOf(id);
    const answers = [
      links.ANSWER.with(t('request.approve'), id, 'yes'),
      links.ANSWER.with(t('request.decline'), id, 'no'),
    ];
    const block = role === 'blocked' ? [] : [links.ROLE.with(t('reader.block'), key, 'blocked')];
    const roles = [links.ROLE.with(t('reader.changeRole'), key), ...block];
    const addBooks = links.ADD_BOOKS.with(
      checkbox(t('reader.mayAddBooks'), mayAddBooks),
      key,
      mayAddBooks ? 'off' : 'on',
    );
    const rows =
      request === 'pending' ? [answers] : [roles, role === 'reader' || role === 'guest' ? [addBooks] : []];
    return {
      text: lines(
        code(String(id)),
        request ? t(`reader.${request}`) : t(`roles.${role}`),
        group && t('reader.viaGroup', { title: group.title }),
      ),
      buttons: this.readers.isFixedAdmin(id) ? [] : rows,
    };
  }

  private group(group: Group, key: string, { t }: Words): View {
    const buttons: Keyboard = GROUP_SWITCHES.map((name) => [
      links.GROUP_SWITCH.with(
        checkbox(t(`group.${name}`), group[name]),
        key,
        name,
        group[name] ? 'off' : 'on',
      ),
    ]);
    return { text: group.membersAreReaders && !group.botIsAdmin && t('group.needsRights'), buttons };
  }

  private invite({ id }: Invite, key: string, { t }: Words): View {
    const url = links.INVITE_LINK.url(this.bot.username ?? '', id);
    return {
      text: url,
      buttons: [
        [urlButton(t('invite.share'), `https://t.me/share/url?url=${encodeURIComponent(url)}`)],
        [
          links.INVITE_USES.with(t('invite.uses'), key),
          links.INVITE_DAYS.with(t('invite.days'), key),
          links.REVOKE.with(t('invite.revoke'), key),
        ],
      ],
    };
  }
}
