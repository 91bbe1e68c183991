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
    // A busy button neither acts nor submits its form, but stays enabled to keep the keyboard's focus.
    <button
      type="button"
      className={`button ${look}`}
      title={rest['aria-label']}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}
