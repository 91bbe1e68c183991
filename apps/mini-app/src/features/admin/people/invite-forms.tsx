import {
  type InviteChanges,
  type InviteDetails,
  type InviteTerms,
  MAX_INVITE_DAYS,
  MAX_INVITE_USES,
  WHOLE_CATALOG,
} from '@anaquel/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { FormSheet, NumberField } from '../parts/fields';
import { useChanges } from '../parts/use-changes';
import { useWords, type Words } from '../parts/words';
import { QuotaField } from './limits';
import { ScopeEditor } from './scope-editor';

const DAY_MS = 86_400_000;

export function inviteTitle({ t, date }: Words, { maxUses, expiresAt }: InviteDetails): string {
  return t('access:invite.name', { count: maxUses, date: date(expiresAt) });
}

interface InviteFieldsProps {
  terms: InviteTerms;
  uses?: number;
  onChange: (changes: InviteChanges) => void;
}

function InviteFields({ terms, uses = 0, onChange }: InviteFieldsProps): ReactNode {
  const { t } = useWords();
  return (
    <>
      <div className="group">
        <NumberField
          label={t('access:invite.uses')}
          min={uses + 1}
          max={MAX_INVITE_USES}
          value={terms.maxUses}
          onChange={(value) => onChange({ maxUses: value ?? undefined })}
        />
        <NumberField
          label={t('invites.days')}
          min={1}
          max={MAX_INVITE_DAYS}
          value={terms.days}
          onChange={(value) => onChange({ days: value ?? undefined })}
        />
        <QuotaField value={terms.dailyQuota} onChange={(dailyQuota) => onChange({ dailyQuota })} />
      </div>
      <ScopeEditor scope={terms.scope} onChange={(scope) => onChange({ scope })} />
    </>
  );
}

interface FormProps {
  onSaved?: (invite: InviteDetails) => void;
  onClose: () => void;
}

export function InviteCreator({ onSaved, onClose }: FormProps): ReactNode {
  const { t } = useWords();
  const [changes, change] = useChanges<InviteChanges>();
  const body = { maxUses: 1, days: 7, dailyQuota: null, scope: WHOLE_CATALOG, ...changes };
  return (
    <FormSheet
      title={t('invites.new')}
      submit={t('access:invite.command')}
      action={{ call: () => api('POST /admin/invites', { body }).then(onSaved) }}
      onClose={onClose}
    >
      <InviteFields terms={body} onChange={change} />
    </FormSheet>
  );
}

export function InviteEditor({ invite, onSaved, onClose }: FormProps & { invite: InviteDetails }): ReactNode {
  const words = useWords();
  const { t } = words;
  const [body, change] = useChanges<InviteChanges>();
  const [days] = useState(() => Math.max(1, Math.ceil((Date.parse(invite.expiresAt) - Date.now()) / DAY_MS)));
  return (
    <FormSheet
      title={inviteTitle(words, invite)}
      submit={t('save')}
      action={{
        call: () => api('PATCH /admin/invites/:id', { id: invite.id, body }).then(onSaved),
        news: t('saved'),
      }}
      onClose={onClose}
    >
      <p className="note">{t('invites.changeHint')}</p>
      <InviteFields terms={{ ...invite, days, ...body }} uses={invite.uses} onChange={change} />
    </FormSheet>
  );
}
