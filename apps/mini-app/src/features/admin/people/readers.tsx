import type { ReaderDetails } from '@anaquel/contracts';
import { User, UserCheck, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { Avatar } from '../../../ui/avatar';
import { EmptyState } from '../../../ui/empty-state';
import { SearchField } from '../../../ui/search-field';
import { Select } from '../../../ui/select';
import { ActionButton } from '../parts/action';
import { EditableEntry, Entry, StateLabel } from '../parts/entry';
import { List } from '../parts/list';
import { dotted, useWords } from '../parts/words';
import { AddById } from './add-by-id';
import { limitsLine } from './limits';
import { nameOf } from './names';
import { ReaderEditor, ROLES } from './reader-editor';

const TONES = { admin: 'good', guest: 'plain', blocked: 'bad' } as const;

function identity(reader: ReaderDetails): { lead: ReactNode; title: string; lines: ReactNode[] } {
  const { id, name, username } = reader;
  return {
    lead: <Avatar name={nameOf(reader)} icon={name ? undefined : User} />,
    title: nameOf(reader),
    lines: [dotted(username && `@${username}`, name && String(id))],
  };
}

export function Readers(): ReactNode {
  const words = useWords();
  const { t } = words;
  const [q, setQ] = useState('');
  const [role, setRole] = useState('');
  return (
    <>
      <div className="toolbar">
        <SearchField label={t('people.find')} value={q} onChange={setQ} />
        <Select
          look="chip"
          label={t('people.role')}
          none={t('all')}
          choices={ROLES.map((value) => ({ value, text: t(`access:roles.${value}`) }))}
          value={role}
          onChange={setRole}
        />
      </div>
      <List
        label={t('access:lists.readers')}
        route="GET /admin/readers"
        input={{ q: q.trim(), role }}
        idOf={({ id }) => id}
        empty={<EmptyState icon={Users} title={t('people.nobody')} />}
      >
        {(reader) => (
          <EditableEntry
            {...identity(reader)}
            lines={[
              ...identity(reader).lines,
              reader.request && t(`access:reader.${reader.request}`),
              reader.role !== 'admin' && limitsLine(words, reader),
            ]}
            state={
              reader.role !== 'reader' && (
                <StateLabel tone={TONES[reader.role]}>{t(`access:roles.${reader.role}`)}</StateLabel>
              )
            }
            editor={(close) => <ReaderEditor reader={reader} onClose={close} />}
          />
        )}
      </List>
      {/* Someone already known keeps their role, so show which it is. */}
      <AddById
        kind="readers"
        onAdded={(id) => {
          setQ(id);
          setRole('');
        }}
      />
    </>
  );
}

export function Requests(): ReactNode {
  const { t } = useWords();
  return (
    <List
      label={t('access:lists.requests')}
      route="GET /admin/requests"
      idOf={({ id }) => id}
      empty={<EmptyState icon={UserCheck} title={t('people.noRequests')} />}
    >
      {(reader) => (
        <Entry {...identity(reader)}>
          <ActionButton
            call={() => api('POST /admin/requests/:id/approve', { id: reader.id })}
            news={t('people.told')}
          >
            {t('access:request.approve')}
          </ActionButton>
          <ActionButton
            danger
            call={() => api('POST /admin/requests/:id/decline', { id: reader.id })}
            question={{
              title: nameOf(reader),
              text: t('people.declineWarning'),
              yes: t('access:request.decline'),
            }}
            news={t('people.told')}
          >
            {t('access:request.decline')}
          </ActionButton>
        </Entry>
      )}
    </List>
  );
}
