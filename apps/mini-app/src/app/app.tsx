import type { Me } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import { KeyRound, Lock } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Router } from 'wouter';
import { usePathname } from 'wouter/use-browser-location';
import { codeOf, isAccessRefusal, statusOf } from '../api/client';
import { MeContext, meQuery, signInLinkWasRefused } from '../api/session';
import { bookReadAt } from '../features/reader/address';
import { host } from '../host/current-host';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { ErrorState } from '../ui/error-state';
import { Spinner } from '../ui/spinner';
import { numberVisits } from '../ui/visit';
import { settleLocale } from './locale';
import { Brand, Shell } from './shell';

function Refusal({ error, retry }: { error: Error | null; retry: () => unknown }): ReactNode {
  const { t } = useTranslation();
  const close = host.openChat && <Button onClick={() => host.openChat?.(null)}>{t('common.close')}</Button>;
  if (statusOf(error) === 403) {
    return (
      <EmptyState
        icon={Lock}
        title={t('access.private')}
        text={t(codeOf(error) === 'blocked' ? 'access.blocked' : 'access.privateHint')}
      >
        {close}
      </EmptyState>
    );
  }
  if (statusOf(error) !== 401) return <ErrorState error={error} retry={retry} />;

  const withoutLink = host.kind === 'telegram' || host.credential() ? 'expired' : 'signIn';
  const state = signInLinkWasRefused() ? 'linkSpent' : withoutLink;
  return (
    <EmptyState icon={KeyRound} title={t(`access.${state}`)} text={t(`access.${host.kind}Hint`)}>
      {close}
    </EmptyState>
  );
}

/** The link may have been meant for someone else than the person who is signed in here. */
function SpentLink({ me, onContinue }: { me: Me; onContinue: () => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <EmptyState icon={KeyRound} title={t('access.linkSpent')} text={t('access.browserHint')}>
      <Button onClick={onContinue}>{t('access.continueAs', { name: me.name || t('settings.owner') })}</Button>
    </EmptyState>
  );
}

/** Shows the library to a signed-in reader, and to anyone else the reason why not. */
export function App(): ReactNode {
  const { data: me, error, refetch } = useQuery({ ...meQuery, retryOnMount: false });
  const [continued, setContinued] = useState(false);
  useEffect(() => host.ready(), []);
  useEffect(() => {
    const locale = me && settleLocale(me);
    if (locale && locale !== i18next.language) void i18next.changeLanguage(locale);
  }, [me]);

  // An open book outlasts the sign-in: its parts have a signature of their own, and the place is kept here.
  const readsOn = bookReadAt(usePathname()) !== undefined && statusOf(error) === 401;
  const signedIn = me && (readsOn || !isAccessRefusal(error));
  if (signedIn && (continued || !signInLinkWasRefused())) {
    return (
      <MeContext value={me}>
        <Router aroundNav={numberVisits}>
          <Shell />
        </Router>
      </MeContext>
    );
  }
  if (!me && !error) return <Spinner page />;
  return (
    <main className="signed-out">
      <h1>
        <Brand />
      </h1>
      {signedIn ? (
        <SpentLink me={me} onContinue={() => setContinued(true)} />
      ) : (
        <Refusal error={error} retry={refetch} />
      )}
    </main>
  );
}
