import { Bell, BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { useFollow, useFollowToggle } from './use-follow';

/** Asks for a book, or takes that back. The answer goes to the chat, so offer it only to a reader who has one. */
export function WishButton({ text }: { text: string }): ReactNode {
  const { t } = useTranslation();
  const follow = useFollow({ kind: 'search', target: text });
  const wish = follow?.isWish ? follow : undefined;
  const toggle = useFollowToggle();
  return (
    <>
      <p>{t('follows.askHint')}</p>
      <Button
        icon={wish ? BellRing : Bell}
        data-active={Boolean(wish)}
        busy={toggle.isPending}
        onClick={() => toggle.mutate(wish ?? { text })}
      >
        {t(wish ? 'follows.asked' : 'follows.ask')}
      </Button>
    </>
  );
}
