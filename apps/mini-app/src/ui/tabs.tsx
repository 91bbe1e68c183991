import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { host } from '../host/current-host';

/** Sibling pages. Moving between them adds nothing to the history. */
export function Tabs({ label, tabs }: { label: string; tabs: { href: string; text: string }[] }): ReactNode {
  const [path] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ href, text }) => (
        <Link
          key={href}
          href={href}
          replace
          aria-current={path === href ? 'page' : undefined}
          onClick={() => {
            host.haptic('selection');
            scrollTo(0, 0);
          }}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
