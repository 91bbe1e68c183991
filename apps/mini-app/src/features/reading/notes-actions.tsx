import { useMutation } from '@tanstack/react-query';
import { Download, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { toast } from '../../ui/toast';
import { requireWriteAccess } from '../delivery/use-delivery';

/** Takes a book's bookmarks and highlights elsewhere. Needs the `reading` catalogue. */
export function NotesActions({ bookId: id }: { bookId: string }): ReactNode {
  const { t } = useTranslation(['reading', 'app']);
  const { hasChat } = useMe();
  const download = useMutation({
    mutationFn: async () => host.download(await api('POST /books/:id/notes/link', { id })),
    onError: toast,
  });
  const send = useMutation({
    async mutationFn() {
      await requireWriteAccess();
      await api('POST /books/:id/notes/delivery', { id });
      toast(t('app:send.done'));
    },
    onError: toast,
  });
  return (
    <div className="notes-actions">
      {hasChat && (
        <Button icon={Send} busy={send.isPending} onClick={() => send.mutate()}>
          {t('notes.send')}
        </Button>
      )}
      <Button icon={Download} busy={download.isPending} onClick={() => download.mutate()}>
        {t('notes.download')}
      </Button>
    </div>
  );
}
