import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Spinner } from './spinner';

interface ButtonProps extends ComponentProps<'button'> {
  /** `round` shows the icon alone, so it needs an `aria-label`; `tile` puts the text under the icon. */
  look?: 'filled' | 'tinted' | 'plain' | 'round' | 'tile';
  icon?: LucideIcon;
  busy?: boolean;
}

export function Button({
  look = 'tinted',
  icon: Icon,
  busy,
  onClick,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    // A busy button stays enabled, so that it keeps the keyboard's focus.
    <button
      type="button"
      className={`button ${look}`}
      title={rest['aria-label']}
      aria-disabled={busy}
      onClick={busy ? undefined : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}
