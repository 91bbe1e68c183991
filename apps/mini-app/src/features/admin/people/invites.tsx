import type { InviteDetails } from '@anaquel/contracts';
import { Copy, Plus, Ticket } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { usePages } from '../../../api/use-pages';
import { Button } from '../../../ui/button';
import { EmptyState } from '../../../ui/empty-state';
import { toast } from '../../../ui/toast';
import { ActionButton } from '../parts/action';
import { Entry } from '../parts/entry';
import { List } from '../parts/list';
import { useWords } from '../parts/words';
import { InviteCreator, InviteEditor, inviteTitle } from './invite-forms';
import { LimitLines } from './limits';

interface InviteEntryProps {
  invite: InviteDetails;
  /** With nothing, once it is revoked. */
  onChanged?: (invite?: InviteDetails) => void;
}

function InviteEntry({ invite, onChanged }: InviteEntryProps): ReactNode {
  const words = useWords();
  const { t } = words;
  const [editing, setEditing] = useState(false);
  const { id, url, uses, maxUses } = invite;
  const title = inviteTitle(words, invite);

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
        t('invites.used', { uses, maxUses }),
        <LimitLines limits={invite} />,
        url ? <code dir="ltr">{url}</code> : t('invites.noLink'),
      ]}
    >
      {url && (
        <Button icon={Copy} onClick={() => void copy(url)}>
          {t('invites.copy')}
        </Button>
      )}
      <Button onClick={() => setEditing(true)}>{t('invites.change')}</Button>
      <ActionButton
        danger
        call={() => api('DELETE /admin/invites/:id', { id })}
        question={{ title, text: t('invites.revokeWarning'), yes: t('access:invite.revoke') }}
        onDone={onChanged}
      >
        {t('access:invite.revoke')}
      </ActionButton>
      {editing && <InviteEditor invite={invite} onSaved={onChanged} onClose={() => setEditing(false)} />}
    </Entry>
  );
}

export function Invites(): ReactNode {
  const { t } = useWords();
  const [creating, setCreating] = useState(false);
  // The list is in no order of time, so the link to pass on is set apart.
  const [made, setMade] = useState<InviteDetails>();
  const { data, hasNextPage } = usePages('GET /admin/invites');
  const listed = data?.pages.flatMap(({ items }) => items).find(({ id }) => id === made?.id);
  const fresh = listed ?? (hasNextPage && made);
  return (
    <>
      <div className="actions">
        <Button icon={Plus} onClick={() => setCreating(true)}>
          {t('invites.new')}
        </Button>
      </div>
      {creating && <InviteCreator onSaved={setMade} onClose={() => setCreating(false)} />}
      {fresh && (
        <ul className="group fresh" aria-label={t('invites.new')}>
          <InviteEntry invite={fresh} onChanged={setMade} />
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
