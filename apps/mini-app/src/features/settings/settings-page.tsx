import type { Preferences } from '@anaquel/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { FileText, Languages, LogOut, UserRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { filtersQuery } from '../../api/catalog';
import { api, isAccessRefusal } from '../../api/client';
import { queryClient } from '../../api/query-client';
import { meQuery, useMe } from '../../api/session';
import { host } from '../../host/current-host';
import { Avatar } from '../../ui/avatar';
import { Button } from '../../ui/button';
import { PageTitle } from '../../ui/page';
import { Select } from '../../ui/select';
import { toast } from '../../ui/toast';
import { formatChoices, localeChoices } from '../../ui/wording';
import { DeviceSettings } from '../devices/device-settings';
import { AddBooksRow } from '../inbox/load-inbox';
import { forgetPlaces } from '../reader/keeping/on-device';
import { forgetSearches } from '../search/recent-searches';
import { ReadingLanguages } from './reading-languages';

function SignOut(): ReactNode {
  const { t } = useTranslation();
  const { id } = useMe();
  const signOut = useMutation({
    // The reader stays signed in until the server has ended the token, or turns out to have no use for it.
    mutationFn: () =>
      api('DELETE /sessions/current').catch((error: unknown) => {
        if (!isAccessRefusal(error)) throw error;
      }),
    onError: toast,
    onSuccess() {
      forgetSearches();
      forgetPlaces(id);
      host.signOut?.();
      location.replace('/');
    },
  });
  return (
    <Button icon={LogOut} busy={signOut.isPending} onClick={() => signOut.mutate()}>
      {t('settings.signOut')}
    </Button>
  );
}

export function SettingsPage(): ReactNode {
  const { t } = useTranslation();
  const me = useMe();
  const { data: filters } = useQuery(filtersQuery);
  const save = useMutation({
    scope: { id: '/me' },
    mutationFn: (body: Partial<Preferences>) => api('PATCH /me', { body }),
    onSuccess: (saved) => queryClient.setQueryData(meQuery.queryKey, saved),
    onError: toast,
  });
  const shown = save.isPending ? { ...me, ...save.variables } : me;

  return (
    <div className="settings">
      <PageTitle>{t('nav.settings')}</PageTitle>
      <div className="group">
        <p className="row account">
          <Avatar name={me.name} icon={me.name ? undefined : UserRound} />
          <span>
            <strong dir="auto">{me.name || t('settings.owner')}</strong>
            <span className="muted">{t(`settings.role.${me.role}`)}</span>
          </span>
        </p>
      </div>
      <div className="group">
        <Select
          look="row"
          icon={Languages}
          label={t('facts.language')}
          none={t('settings.automatic')}
          choices={localeChoices()}
          value={shown.language}
          onChange={(value) => save.mutate({ language: value || null })}
        />
        <ReadingLanguages
          available={filters?.languages ?? []}
          chosen={shown.readingLanguages}
          onChange={(readingLanguages) => save.mutate({ readingLanguages })}
        />
        <Select
          look="row"
          icon={FileText}
          label={t('settings.format')}
          none={t('settings.automatic')}
          choices={formatChoices(filters?.formats)}
          value={shown.preferredFormat}
          onChange={(value) => save.mutate({ preferredFormat: value || null })}
        />
      </div>
      <p className="group-note">{t('settings.formatHint')}</p>
      <DeviceSettings />
      {me.mayAddBooks && <AddBooksRow />}
      {host.signOut && <SignOut />}
    </div>
  );
}
