import type { GroupChanges, GroupDetails } from '@anaquel/contracts';
import { MessagesSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { Avatar } from '../../../ui/avatar';
import { EmptyState } from '../../../ui/empty-state';
import { Notice } from '../../../ui/notice';
import { Select } from '../../../ui/select';
import { localeChoices } from '../../../ui/wording';
import { ActionButton } from '../parts/action';
import { EditableEntry, StateLabel } from '../parts/entry';
import { FormSheet, Toggle } from '../parts/fields';
import { List } from '../parts/list';
import { useChanges } from '../parts/use-changes';
import { useWords } from '../parts/words';
import { AddById } from './add-by-id';
import { LimitLines, QuotaField } from './limits';
import { ScopeEditor } from './scope-editor';

const SWITCHES = ['allowed', 'membersAreReaders', 'filesAllowed'] as const;

const titleOf = ({ id, title }: GroupDetails): string => title || String(id);

function GroupEditor({ group, onClose }: { group: GroupDetails; onClose: () => void }): ReactNode {
  const { t } = useWords();
  const [changes, change] = useChanges<GroupChanges>();
  const shown = { ...group, ...changes };
  const title = titleOf(group);
  const { id } = group;
  const closing = group.allowed && !shown.allowed;
  const question = closing ? { title, text: t('groups.closeWarning'), yes: t('save') } : undefined;
  return (
    <FormSheet
      title={title}
      submit={t('save')}
      action={{ call: () => api('PUT /admin/groups/:id', { id, body: changes }), question, news: t('saved') }}
      onClose={onClose}
    >
      <div className="group">
        {SWITCHES.map((name) => (
          <Toggle
            key={name}
            label={t(`access:group.${name}`)}
            value={shown[name]}
            onChange={(on) => change({ [name]: on })}
          />
        ))}
        <QuotaField value={shown.dailyQuota} onChange={(dailyQuota) => change({ dailyQuota })} />
        <Select
          look="row"
          label={t('app:facts.language')}
          none={t('app:settings.automatic')}
          choices={localeChoices()}
          value={shown.language}
          onChange={(value) => change({ language: value || null })}
        />
      </div>
      {shown.membersAreReaders && !group.botIsAdmin && <Notice title={t('groups.needsRights')} />}
      <ScopeEditor scope={shown.scope} onChange={(scope) => change({ scope })} />
      <div className="actions">
        <ActionButton
          danger
          call={() => api('DELETE /admin/groups/:id', { id })}
          question={{ title, text: t('groups.removeWarning'), yes: t('groups.remove') }}
          onDone={onClose}
        >
          {t('groups.remove')}
        </ActionButton>
      </div>
    </FormSheet>
  );
}

export function Groups(): ReactNode {
  const { t } = useWords();
  return (
    <>
      <List
        label={t('access:lists.groups')}
        route="GET /admin/groups"
        idOf={({ id }) => id}
        empty={<EmptyState icon={MessagesSquare} title={t('groups.none')} text={t('groups.hint')} />}
      >
        {(group) => (
          <EditableEntry
            lead={<Avatar name={titleOf(group)} icon={MessagesSquare} />}
            title={titleOf(group)}
            lines={[
              group.membersAreReaders &&
                t(group.botIsAdmin ? 'access:group.membersAreReaders' : 'groups.needsRights'),
              <LimitLines limits={group} />,
            ]}
            state={
              <StateLabel tone={group.allowed ? 'good' : 'plain'}>
                {t(group.allowed ? 'groups.open' : 'groups.closed')}
              </StateLabel>
            }
            editor={(close) => <GroupEditor group={group} onClose={close} />}
          />
        )}
      </List>
      <AddById kind="groups" />
    </>
  );
}
