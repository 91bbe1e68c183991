import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { host } from '../host/current-host';
import type { MainButtonState } from '../host/host';
import { Button } from './button';

interface MainButtonProps extends MainButtonState {
  icon: LucideIcon;
  onClick: () => void;
}

/** A page's main action: Telegram's own button at the foot of the screen, or one in the page. */
export function MainButton({ text, busy, icon, onClick }: MainButtonProps): ReactNode {
  const press = useEffectEvent(() => {
    if (!busy) onClick();
  });
  useEffect(() => host.buttons?.main({ text, busy }, () => press()), [text, busy]);

  if (host.buttons) return null;
  return (
    <Button look="filled" icon={icon} busy={busy} onClick={onClick}>
      {text}
    </Button>
  );
}
