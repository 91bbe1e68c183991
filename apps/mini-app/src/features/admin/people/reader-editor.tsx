import type { ReaderChanges, ReaderDetails, Role } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../../../api/client';
import { useMe } from '../../../api/session';
import { ActionButton } from '../parts/action';
import { ChipChoice, FormSheet, Toggle } from '../parts/fields';
import { useChanges } from '../parts/use-changes';
import { useWords } from '../parts/words';
import { EVERY_BOOK, limitsBooks, QuotaField } from './limits';
import { nameOf } from './names';
import { ScopeEditor } from './scope-editor';

export const ROLES: Role[] = ['admin', 'reader', 'guest', 'blocked'];

export function ReaderEditor({ reader, onClose }: { reader: ReaderDetails; onClose: () => void }): ReactNode {
  const { t } = useWords();
  const isMe = useMe().id === reader.id;
  const [changes, change] = useChanges<ReaderChanges>();
  const { role, scope, dailyQuota, mayAddBooks } = { ...reader, ...changes };
  const title = nameOf(reader);
  const { id } = reader;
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
      {role !== 'admin' && (
        <>
          <div className="group">
            <QuotaField
              value={dailyQuota}
              inherited={reader.groupId !== null}
              onChange={(value) => change({ dailyQuota: value })}
            />
            <Toggle
              label={t('access:reader.mayAddBooks')}
              value={mayAddBooks}
              onChange={(value) => change({ mayAddBooks: value })}
            />
          </div>
          <ScopeEditor
            scope={scope ?? EVERY_BOOK}
            onChange={(next) => change({ scope: limitsBooks(next) ? next : null })}
          />
          {!scope && reader.groupId !== null && <p className="note">{t('scope.inherited')}</p>}
        </>
      )}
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
