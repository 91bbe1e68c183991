import { useQuery } from '@tanstack/react-query';
import i18next from 'i18next';
import { KeyRound, Lock } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Router } from 'wouter';
import { ApiError, isAccessRefusal, statusOf } from '../api/client';
import { MeContext, meQuery } from '../api/session';
import { host, loginCode } from '../host/current-host';
import { Button } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { ErrorState } from '../ui/error-state';
import { Spinner } from '../ui/spinner';
import { numberVisits } from '../ui/visit';
import { settleLocale } from './locale';
import { Brand, Shell } from './shell';

function Refusal({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  const { t } = useTranslation();
  const close = host.openChat && <Button onClick={() => host.openChat?.(null)}>{t('common.close')}</Button>;
  if (statusOf(error) === 403) {
    const isBlocked = error instanceof ApiError && error.code === 'blocked';
    return (
      <EmptyState
        icon={Lock}
        title={t('access.private')}
        text={t(isBlocked ? 'access.blocked' : 'access.privateHint')}
      >
        {close}
      </EmptyState>
    );
  }
  if (statusOf(error) !== 401) return <ErrorState error={error} retry={retry} />;

  const withoutCredential = loginCode ? 'linkSpent' : 'signIn';
  const state = host.kind === 'telegram' || host.credential() ? 'expired' : withoutCredential;
  return (
    <EmptyState icon={KeyRound} title={t(`access.${state}`)} text={t(`access.${host.kind}Hint`)}>
      {close}
    </EmptyState>
  );
}

/** Shows the library to a signed-in reader, and to anyone else the reason why not. */
export function App(): ReactNode {
  const { data: me, error, refetch } = useQuery({ ...meQuery, retryOnMount: false });
  useEffect(() => host.ready(), []);
  useEffect(() => {
    const locale = me && settleLocale(me);
    if (locale && locale !== i18next.language) void i18next.changeLanguage(locale);
  }, [me]);

  if (me && !isAccessRefusal(error)) {
    return (
      <MeContext value={me}>
        <Router aroundNav={numberVisits}>
          <Shell />
        </Router>
      </MeContext>
    );
  }
  if (!error) return <Spinner page />;
  return (
    <main className="signed-out">
      <h1>
        <Brand />
      </h1>
      <Refusal error={error} retry={refetch} />
    </main>
  );
}
