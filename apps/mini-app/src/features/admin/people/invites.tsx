import type { InviteDetails, MAX_INVITE_DAYS, MAX_INVITE_USES } from '@anaquel/contracts';
import { Copy, Plus, Ticket } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { Button } from '../../../ui/button';
import { EmptyState } from '../../../ui/empty-state';
import { toast } from '../../../ui/toast';
import { ActionButton } from '../parts/action';
import { Entry } from '../parts/entry';
import { FormSheet, NumberField } from '../parts/fields';
import { List } from '../parts/list';
import { dotted, useWords } from '../parts/words';
import { EVERY_BOOK, limitsLine, QuotaField } from './limits';
import { ScopeEditor } from './scope-editor';

const MAX_USES: typeof MAX_INVITE_USES = 10_000;
const MAX_DAYS: typeof MAX_INVITE_DAYS = 365;

interface InviteEditorProps {
  onMade: (invite: InviteDetails) => void;
  onClose: () => void;
}

function InviteEditor({ onMade, onClose }: InviteEditorProps): ReactNode {
  const { t } = useWords();
  const [maxUses, setMaxUses] = useState<number | null>(1);
  const [days, setDays] = useState<number | null>(7);
  const [dailyQuota, setDailyQuota] = useState<number | null>(null);
  const [scope, setScope] = useState(EVERY_BOOK);
  const body = { maxUses: maxUses ?? undefined, days: days ?? undefined, dailyQuota, scope };
  return (
    <FormSheet
      title={t('invites.new')}
      submit={t('access:invite.command')}
      action={{
        call: () => api('POST /admin/invites', { body }).then(onMade),
      }}
      onClose={onClose}
    >
      <div className="group">
        <NumberField
          label={t('access:invite.uses')}
          min={1}
          max={MAX_USES}
          value={maxUses}
          onChange={setMaxUses}
        />
        <NumberField label={t('invites.days')} min={1} max={MAX_DAYS} value={days} onChange={setDays} />
        <QuotaField value={dailyQuota} onChange={setDailyQuota} />
      </div>
      <ScopeEditor scope={scope} onChange={setScope} />
    </FormSheet>
  );
}

function InviteEntry({ invite, onRevoked }: { invite: InviteDetails; onRevoked?: () => void }): ReactNode {
  const words = useWords();
  const { t, locale } = words;
  const { id, url, uses, maxUses, expiresAt } = invite;
  const date = new Date(expiresAt).toLocaleDateString(locale, { dateStyle: 'medium' });
  const title = t('access:invite.name', { count: maxUses, date });

  async function copy(link: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      toast(t('app:book.linkCopied'));
    } catch {
      // Over plain HTTP, and in some of Telegram's clients, there is no clipboard.
      toast(t('invites.copyByHand'));
    }
  }
  return (
    <Entry
      title={title}
      lines={[
        dotted(t('invites.used', { uses, maxUses }), limitsLine(words, invite)),
        url ? <code dir="ltr">{url}</code> : t('invites.noLink'),
      ]}
    >
      {url && (
        <Button icon={Copy} onClick={() => void copy(url)}>
          {t('invites.copy')}
        </Button>
      )}
      <ActionButton
        danger
        call={() => api('DELETE /admin/invites/:id', { id })}
        question={{ title, text: t('invites.revokeWarning'), yes: t('access:invite.revoke') }}
        onDone={onRevoked}
      >
        {t('access:invite.revoke')}
      </ActionButton>
    </Entry>
  );
}

export function Invites(): ReactNode {
  const { t } = useWords();
  const [creating, setCreating] = useState(false);
  // The list is in no order of time, so the link to pass on is set apart.
  const [made, setMade] = useState<InviteDetails>();
  return (
    <>
      <div className="actions">
        <Button icon={Plus} onClick={() => setCreating(true)}>
          {t('invites.new')}
        </Button>
      </div>
      {creating && <InviteEditor onMade={setMade} onClose={() => setCreating(false)} />}
      {made && (
        <ul className="group fresh" aria-label={t('invites.new')}>
          <InviteEntry invite={made} onRevoked={() => setMade(undefined)} />
        </ul>
      )}
      <List
        label={t('access:lists.invites')}
        route="GET /admin/invites"
        idOf={({ id }) => id}
        empty={<EmptyState icon={Ticket} title={t('invites.none')} text={t('invites.hint')} />}
      >
        {(invite) => invite.id !== made?.id && <InviteEntry invite={invite} />}
      </List>
    </>
  );
}
