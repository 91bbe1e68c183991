import { ArrowLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useId } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { host } from '../host/current-host';
import { Button } from './button';
import { goBack } from './visit';

/** The page's heading, which also names the browser's tab. */
export function PageTitle({ children, hidden = false }: { children: string; hidden?: boolean }): ReactNode {
  useEffect(() => {
    document.title = children ? `${children} · Anaquel` : 'Anaquel';
  }, [children]);
  return (
    <h1 className={hidden ? 'visually-hidden' : 'page-title'}>
      <bdi>{children}</bdi>
    </h1>
  );
}

/** For hosts with no back button of their own. */
export function BackButton(): ReactNode {
  const { t } = useTranslation();
  if (host.buttons) return null;
  return (
    <div className="back">
      <Button look="plain" icon={ArrowLeft} onClick={goBack}>
        {t('common.back')}
      </Button>
    </div>
  );
}

interface SectionProps {
  title: string;
  /** Where the heading leads, for a section that shows part of a list. */
  href?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ title, href, action, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <header>
        <h2 id={id}>
          {href ? (
            <Link href={href}>
              <bdi>{title}</bdi>
              <ChevronRight className="directional" />
            </Link>
          ) : (
            title
          )}
        </h2>
        {action}
      </header>
      {children}
    </section>
  );
}
