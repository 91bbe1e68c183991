import { useMutation } from '@tanstack/react-query';
import { Bell, BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, ApiError } from '../../api/client';
import { refresh } from '../../api/query-client';
import { host } from '../../host/current-host';
import { Button } from '../../ui/button';
import { toast } from '../../ui/toast';
import { requireWriteAccess } from '../delivery/use-delivery';
import { useFollow } from './use-follow';

/** Asks for a book, or takes that back. The answer goes to the chat, so offer it only to a reader who has one. */
export function WishButton({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const follow = useFollow({ kind: 'search', target: text });
  const wish = follow?.isWish ? follow : undefined;
  const toggle = useMutation({
    async mutationFn() {
      host.haptic('selection');
      if (wish) return api('DELETE /follows/:id', { id: wish.id });
      await requireWriteAccess();
      return api('POST /wishes', { body: { text } });
    },
    onSuccess: () => refresh('GET /follows'),
    onError: (error) =>
      toast(
        error instanceof ApiError && error.code === 'too-many-wishes' ? t('follows.tooManyWishes') : error,
      ),
  });
  return (
    <>
      <p>{t('follows.askHint')}</p>
      <Button
        icon={wish ? BellRing : Bell}
        data-active={Boolean(wish)}
        busy={toggle.isPending}
        onClick={() => toggle.mutate()}
      >
        {t(wish ? 'follows.asked' : 'follows.ask')}
      </Button>
    </>
  );
}
