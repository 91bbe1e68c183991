import type { BookDetail } from '@anaquel/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'wouter';
import { api } from '../../api/client';
import { refreshEverything, resource } from '../../api/query-client';
import { Button } from '../../ui/button';
import { ErrorNotice } from '../../ui/error-state';
import { Notice } from '../../ui/notice';
import { Sheet } from '../../ui/sheet';
import { Spinner } from '../../ui/spinner';
import { toast } from '../../ui/toast';
import { EditForm } from './edit-form';
import { forgetUpload } from './uploads';

function Removal({ id }: { id: string }): ReactNode {
  const { t } = useTranslation(['inbox', 'app']);
  const [, navigate] = useLocation();
  const [isAsking, setAsking] = useState(false);
  const remove = useMutation({
    mutationFn: () => api('DELETE /inbox/:id', { id }),
    onSuccess({ pending }) {
      if (pending) toast(t('later'));
      forgetUpload(id);
      navigate('/add', { replace: true });
      void refreshEverything();
    },
  });
  return (
    <div className="remove-book">
      {isAsking ? (
        <Notice
          title={t('edit.removeWarning')}
          ref={(notice) => notice?.scrollIntoView({ block: 'nearest' })}
        >
          <Button onClick={() => setAsking(false)}>{t('app:common.back')}</Button>
          <Button icon={Trash2} data-danger busy={remove.isPending} onClick={() => remove.mutate()}>
            {t('edit.remove')}
          </Button>
        </Notice>
      ) : (
        <Button look="plain" icon={Trash2} data-danger onClick={() => setAsking(true)}>
          {t('edit.remove')}
        </Button>
      )}
      {remove.error && <ErrorNotice error={remove.error} />}
    </div>
  );
}

/** The form for a book in the inbox, and for any other, where it is edited. */
export function EditSheet({ book, onClose }: { book: BookDetail; onClose: () => void }): ReactNode {
  const { t } = useTranslation('inbox');
  const { data: editing, error } = useQuery(resource('GET /books/:id/editing', { id: book.id }));
  return (
    <Sheet title={t('edit.open')} onClose={onClose}>
      {!editing ? (
        error ? (
          <ErrorNotice error={error} />
        ) : (
          <Spinner page />
        )
      ) : editing.mayEdit ? (
        <>
          <EditForm book={book} onSaved={onClose} />
          <Removal id={book.id} />
        </>
      ) : (
        <p>{t(editing.inInbox ? 'edit.notYours' : 'edit.inLibrary')}</p>
      )}
    </Sheet>
  );
}
