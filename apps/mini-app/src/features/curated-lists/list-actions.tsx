import type { CuratedList } from '@anaquel/contracts';
import { EyeOff, Settings2, Share2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'wouter';
import { api } from '../../api/client';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { Sheet } from '../../ui/sheet';
import { toast } from '../../ui/toast';
import { ListForm } from './list-form';
import { RefusalNotice } from './refusal-notice';
import { useListChange } from './use-list-change';

/** What can be done with a list as a whole. */
export function ListActions({ list, isEditing }: { list: CuratedList; isEditing: boolean }): ReactNode {
  const { t } = useTranslation(['curated', 'app']);
  const { role, botUsername } = useMe();
  const [, navigate] = useLocation();
  const [sheet, setSheet] = useState<'settings' | 'delete' | null>(null);
  const close = (): void => setSheet(null);
  const change = useListChange();
  const { id, name, kind, canManage, shareId } = list;

  async function share(shared: string): Promise<void> {
    const outcome = await host.share({ kind: 'list', id: shared, title: name, botUsername });
    if (outcome === 'copied') toast(t('app:book.linkCopied'));
  }
  /** Leaves before the refresh, which would show that the list is not there. */
  function endWith(route: 'DELETE /lists/:id' | 'DELETE /lists/:id/sharing'): void {
    change.mutate(async () => {
      await api(route, { id });
      navigate('/shelf/lists', { replace: true });
    });
  }

  return (
    <>
      {shareId && !isEditing && (
        <Button icon={Share2} onClick={() => void share(shareId).catch(toast)}>
          {t('app:book.share')}
        </Button>
      )}
      {canManage && isEditing && kind !== 'monthly' && (
        <Button icon={Settings2} onClick={() => setSheet('settings')}>
          {t('app:nav.settings')}
        </Button>
      )}
      {canManage && isEditing && (
        <Button look="round" icon={Trash2} aria-label={t('delete')} onClick={() => setSheet('delete')} />
      )}
      {role === 'admin' && !canManage && (
        <Button icon={EyeOff} onClick={() => endWith('DELETE /lists/:id/sharing')}>
          {t('unshare')}
        </Button>
      )}
      {!sheet && <RefusalNotice text={change.refusal} />}
      {sheet === 'settings' && (
        <Sheet title={t('app:nav.settings')} onClose={close}>
          <ListForm list={list} save={(body) => api('PATCH /lists/:id', { id, body })} onDone={close} />
        </Sheet>
      )}
      {sheet === 'delete' && (
        <Sheet title={t('delete')} onClose={close}>
          <div className="form">
            <p>{t('confirmDelete', { name })}</p>
            <RefusalNotice text={change.refusal} />
            <Button look="filled" busy={change.isPending} onClick={() => endWith('DELETE /lists/:id')}>
              {t('delete')}
            </Button>
          </div>
        </Sheet>
      )}
    </>
  );
}
