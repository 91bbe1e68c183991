import { formatSize } from '@anaquel/i18n';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { Button } from '../../ui/button';
import { ErrorNotice } from '../../ui/error-state';
import { Sheet } from '../../ui/sheet';
import { Spinner } from '../../ui/spinner';
import { followRequests } from './requests';
import { requireWriteAccess } from './use-delivery';

function Confirmation({ seriesId, onSent }: { seriesId: string; onSent: () => void }): ReactNode {
  const { t, i18n } = useTranslation();
  const { data: preview, error } = useQuery({
    ...resource('GET /series/:id/delivery', { id: seriesId }),
    gcTime: 0,
  });
  const send = useMutation({
    async mutationFn() {
      await requireWriteAccess();
      const { ids } = await api('POST /series/:id/delivery', { id: seriesId, body: {} });
      await followRequests(ids);
    },
    onSuccess: onSent,
  });

  if (error) return <ErrorNotice error={error} />;
  if (!preview) return <Spinner page />;
  return (
    <>
      <p className="series-preview">
        <strong dir="auto">{preview.name}</strong>
        <span className="muted">
          {t('common.books', { count: preview.books })} · {formatSize(preview.bytes, i18n.language)}
        </span>
      </p>
      {send.error && <ErrorNotice error={send.error} />}
      <Button look="filled" icon={Send} busy={send.isPending} onClick={() => send.mutate()}>
        {t('send.toChat')}
      </Button>
    </>
  );
}

/** Offers a whole series, and says how much that is before sending it. */
export function SendSeries({ seriesId }: { seriesId: string }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  if (!useMe().hasChat) return null;
  return (
    <>
      <Button icon={Send} onClick={() => setOpen(true)}>
        {t('send.series')}
      </Button>
      {open && (
        <Sheet title={t('send.series')} onClose={() => setOpen(false)}>
          <Confirmation seriesId={seriesId} onSent={() => setOpen(false)} />
        </Sheet>
      )}
    </>
  );
}
