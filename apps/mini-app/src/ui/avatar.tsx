import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { hueOf } from './cover';

function initials(name: string): string {
  const letters: string[] = name.match(/(?<![\p{L}\p{M}'’])\p{L}/gu) ?? [];
  return (letters[0] ?? '') + (letters.length > 1 ? letters.at(-1) : '');
}

/** A coloured disc with a name's initials, or an icon. */
export function Avatar({ name, icon: Icon }: { name: string; icon?: LucideIcon }): ReactNode {
  return (
    <span className="avatar" data-hue={hueOf(name)} data-text={Icon ? '' : initials(name)} aria-hidden>
      {Icon && <Icon />}
    </span>
  );
}
