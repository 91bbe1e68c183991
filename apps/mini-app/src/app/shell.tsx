import { Bookmark, House, LibraryBig, Settings, ShieldCheck } from 'lucide-react';
import { type ComponentType, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'wouter';
import { useMe } from '../api/session';
import { useRevision } from '../api/use-revision';
import { bookReadAt } from '../features/reader/address';
import { unsavedOf } from '../features/reader/keeping/on-device';
import { LazyReader } from '../features/reader/load-reader';
import { host } from '../host/current-host';
import { ErrorState } from '../ui/error-state';
import { restorePlace } from '../ui/scroll-place';
import { Toaster } from '../ui/toast';
import { goBack, useSheetIsOpen, useVisitId } from '../ui/visit';
import { AfterPaint } from './after-paint';
import { Routes } from './routes';

const DESTINATIONS = [
  { name: 'home', href: '/', icon: House, covers: /^\/(search)?$/ },
  { name: 'browse', href: '/authors', icon: LibraryBig, covers: /^\/(authors|series|tags)/ },
  { name: 'shelf', href: '/shelf', icon: Bookmark, covers: /^\/(shelf|lists)/ },
  { name: 'settings', href: '/settings', icon: Settings, covers: /^\/settings/ },
  { name: 'admin', href: '/admin', icon: ShieldCheck, covers: /^\/admin/ },
] as const;

const loadRequestsBar = async (): Promise<ComponentType> =>
  (await import('../features/delivery/requests-bar')).RequestsBar;

function crashed({ error }: { error: unknown }): ReactNode {
  return <ErrorState error={error} retry={() => location.reload()} />;
}

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <img src="/favicon.svg" alt="" loading="lazy" />
      Anaquel
    </span>
  );
}

function Library(): ReactNode {
  const { t } = useTranslation();
  const [path] = useLocation();
  const visit = useVisitId();
  const main = useRef<HTMLElement>(null);
  const { role } = useMe();
  const destinations = DESTINATIONS.filter(({ name }) => name !== 'admin' || role === 'admin');
  const shownVisit = useRef(visit);

  useRevision(path);
  useLayoutEffect(() => {
    restorePlace();
    // A screen reader starts from the new page, unless the reader is typing their way into it.
    if (visit !== shownVisit.current && !document.activeElement?.matches('input')) {
      main.current?.focus({ preventScroll: true });
    }
    shownVisit.current = visit;
  }, [visit]);

  return (
    <div className="shell" data-immersive={path.startsWith('/books/')}>
      <nav className="navigation" aria-label={t('nav.label')}>
        <Brand />
        {destinations.map(({ name, href, icon: Icon, covers }) => (
          <Link
            key={name}
            href={href}
            aria-current={covers.test(path) ? 'page' : undefined}
            onClick={() => host.haptic('selection')}
          >
            <Icon />
            <span>{t(`nav.${name}`)}</span>
          </Link>
        ))}
      </nav>
      <main ref={main} tabIndex={-1}>
        <ErrorBoundary resetKeys={[path]} fallbackRender={crashed}>
          <Routes />
        </ErrorBoundary>
      </main>
      <AfterPaint load={loadRequestsBar} />
    </div>
  );
}

/** The library's pages or, in their place, an open book. */
export function Shell(): ReactNode {
  const [path] = useLocation();
  const readerId = useMe().id;
  const readId = bookReadAt(path);
  const canGoBack = useSheetIsOpen() || path !== '/';

  useEffect(() => (canGoBack ? host.buttons?.back(goBack) : undefined), [canGoBack]);
  useEffect(() => {
    if (!unsavedOf(readerId).read()) return;
    import('../features/reader/keeping/outbox').then(
      ({ outboxOf }) => outboxOf(readerId).save(),
      () => undefined,
    );
  }, [readerId]);

  return (
    <>
      {readId ? (
        <ErrorBoundary key={readId} fallbackRender={crashed}>
          <LazyReader id={readId} />
        </ErrorBoundary>
      ) : (
        <Library />
      )}
      <Toaster />
    </>
  );
}
