import type { Approval, ReaderDetails } from '@anaquel/contracts';
import { UserCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { Button } from '../../../ui/button';
import { EmptyState } from '../../../ui/empty-state';
import { type Action, ActionButton } from '../parts/action';
import { Entry } from '../parts/entry';
import { FormSheet } from '../parts/fields';
import { List } from '../parts/list';
import { useChanges } from '../parts/use-changes';
import { useWords, type Words } from '../parts/words';
import { nameOf } from './names';
import { ReaderLimits } from './reader-limits';
import { summaryOf } from './readers';

function approval({ t }: Words, id: number, body: Approval = {}): Action {
  return { call: () => api('POST /admin/requests/:id/approve', { id, body }), news: t('people.told') };
}

function ApprovalForm({ reader, onClose }: { reader: ReaderDetails; onClose: () => void }): ReactNode {
  const words = useWords();
  const [changes, change] = useChanges<Approval>();
  return (
    <FormSheet
      title={nameOf(words, reader)}
      submit={words.t('access:request.approve')}
      action={approval(words, reader.id, changes)}
      onClose={onClose}
    >
      <ReaderLimits reader={{ ...reader, ...changes }} onChange={change} />
    </FormSheet>
  );
}

function RequestEntry({ reader }: { reader: ReaderDetails }): ReactNode {
  const words = useWords();
  const { t } = words;
  const [limiting, setLimiting] = useState(false);
  return (
    <Entry {...summaryOf(words, reader)}>
      <ActionButton {...approval(words, reader.id)}>{t('access:request.approve')}</ActionButton>
      <Button onClick={() => setLimiting(true)}>{t('people.withLimits')}</Button>
      <ActionButton
        danger
        call={() => api('POST /admin/requests/:id/decline', { id: reader.id })}
        question={{
          title: nameOf(words, reader),
          text: t('people.declineWarning'),
          yes: t('access:request.decline'),
        }}
        news={t('people.told')}
      >
        {t('access:request.decline')}
      </ActionButton>
      {limiting && <ApprovalForm reader={reader} onClose={() => setLimiting(false)} />}
    </Entry>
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
      {(reader) => <RequestEntry reader={reader} />}
    </List>
  );
}
