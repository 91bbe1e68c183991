import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { hueOf } from './cover';

function initials(name: string): string {
  const letters = Array.from(name.matchAll(/(\p{L})[\p{L}\p{M}'’]*/gu), ([, first]) => first);
  // The non-joiner keeps Arabic initials from running together.
  return letters.filter((_, index) => index === 0 || index === letters.length - 1).join('\u200c');
}

/** A coloured disc with a name's initials, or an icon. */
export function Avatar({ name, icon: Icon }: { name: string; icon?: LucideIcon }): ReactNode {
  return (
    <span className="avatar" data-hue={hueOf(name)} data-text={Icon ? '' : initials(name)} aria-hidden>
      {Icon && <Icon />}
    </span>
  );
}
