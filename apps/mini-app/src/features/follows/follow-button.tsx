import type { FollowRequest } from '@anaquel/contracts';
import { Bell, BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { useFollow, useFollowToggle } from './use-follow';

/** News of a follow goes to the chat, so offer this only to a reader who has one. */
export function FollowButton(request: FollowRequest): ReactNode {
  const { t } = useTranslation();
  const follow = useFollow(request);
  const toggle = useFollowToggle();
  return (
    <Button
      icon={follow ? BellRing : Bell}
      data-active={Boolean(follow)}
      busy={toggle.isPending}
      onClick={() => toggle.mutate(follow ?? request)}
    >
      {t(follow ? 'follows.following' : 'follows.follow')}
    </Button>
  );
}
