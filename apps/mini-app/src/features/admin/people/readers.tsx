import type { ReaderDetails } from '@anaquel/contracts';
import { User, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Avatar } from '../../../ui/avatar';
import { EmptyState } from '../../../ui/empty-state';
import { SearchField } from '../../../ui/search-field';
import { Select } from '../../../ui/select';
import { EditableEntry, StateLabel, type SummaryProps } from '../parts/entry';
import { List } from '../parts/list';
import { dotted, useWords, type Words } from '../parts/words';
import { AddById } from './add-by-id';
import { LimitLines } from './limits';
import { nameOf } from './names';
import { ReaderEditor, ROLES } from './reader-editor';

const TONES = { admin: 'good', guest: 'plain', blocked: 'bad' } as const;

/** Who someone is, and the limits that are in force for them. */
export function summaryOf(words: Words, reader: ReaderDetails): SummaryProps {
  const { id, name, username, request, limits } = reader;
  const title = nameOf(words, reader);
  return {
    lead: <Avatar name={title} icon={name ? undefined : User} />,
    title,
    lines: [
      dotted(username && `@${username}`, name && String(id)),
      request && words.t(`access:reader.${request}`),
      <LimitLines limits={limits} />,
    ],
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
            {...summaryOf(words, reader)}
            state={
              reader.role !== 'reader' && (
                <StateLabel tone={TONES[reader.role]}>{t(`access:roles.${reader.role}`)}</StateLabel>
              )
            }
            editor={(close) => <ReaderEditor reader={reader} onClose={close} />}
          />
        )}
      </List>
      {/* An admin or someone blocked keeps their role, so show which it is. */}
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
