import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { host } from '../host/current-host';
import { scrollToTop } from './scroll-place';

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
            scrollToTop();
          }}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
