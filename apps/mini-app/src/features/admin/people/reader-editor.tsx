import type { ReaderChanges, ReaderDetails, Role } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../../../api/client';
import { useMe } from '../../../api/session';
import { ActionButton } from '../parts/action';
import { ChipChoice, FormSheet } from '../parts/fields';
import { useChanges } from '../parts/use-changes';
import { useWords } from '../parts/words';
import { nameOf } from './names';
import { ReaderLimits } from './reader-limits';

export const ROLES: Role[] = ['admin', 'reader', 'guest', 'blocked'];

export function ReaderEditor({ reader, onClose }: { reader: ReaderDetails; onClose: () => void }): ReactNode {
  const words = useWords();
  const { t } = words;
  const isMe = useMe().id === reader.id;
  const [changes, change] = useChanges<ReaderChanges>();
  const edited = { ...reader, ...changes };
  const title = nameOf(words, reader);
  const { id, role } = edited;
  const question =
    role === reader.role || (role === 'reader' && reader.role !== 'admin')
      ? undefined
      : {
          title,
          text: t(`people.roleHint.${role}`),
          yes: t(role === 'blocked' ? 'access:reader.block' : 'access:reader.changeRole'),
        };

  return (
    <FormSheet
      title={title}
      submit={t('save')}
      action={{
        call: () => api('PUT /admin/readers/:id', { id, body: changes }),
        question,
        news: t('saved'),
      }}
      onClose={onClose}
    >
      {reader.fixed || isMe ? (
        <p className="note">{t(reader.fixed ? 'access:reader.fixed-admin' : 'access:reader.own-role')}</p>
      ) : (
        <>
          <ChipChoice
            label={t('people.role')}
            value={role}
            choices={ROLES.map((value) => ({ value, text: t(`access:roles.${value}`) }))}
            onChange={(value) => change({ role: value as Role })}
          />
          <p className="note">{t(`people.roleHint.${role}`)}</p>
        </>
      )}
      {role !== 'admin' && <ReaderLimits reader={edited} onChange={change} />}
      <div className="actions">
        <Link href={`/admin/deliveries?readerId=${reader.id}`} className="button tinted">
          {t('tabs.deliveries')}
        </Link>
        <ActionButton
          danger
          call={() => api('DELETE /admin/readers/:id/sessions', { id })}
          question={{ title, text: t('people.signOutWarning'), yes: t('people.signOut') }}
          news={t('people.signedOut')}
          onDone={onClose}
        >
          {t('people.signOut')}
        </ActionButton>
      </div>
    </FormSheet>
  );
}
