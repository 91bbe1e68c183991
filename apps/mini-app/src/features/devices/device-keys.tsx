import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { Button } from '../../ui/button';
import { ErrorNotice } from '../../ui/error-state';
import { Pairs } from '../../ui/pairs';

const LOOPBACK = /^http:\/\/(127\.[\d.]+|localhost|\[::1\])(:\d+)?(?=\/)/;

interface KeyFormProps<Key> {
  make: () => Promise<Key>;
  revoke: () => Promise<null>;
  words: Record<'intro' | 'make' | 'revoke' | 'revoked', string>;
  /** The labels and values to type into the device. */
  fields: (key: Key) => [label: string, value: string][];
  note: (key: Key | undefined) => string | undefined;
}

/** Makes a device's key and shows it this once, or revokes it. */
function KeyForm<Key extends { url: string }>({
  make,
  revoke,
  words,
  fields,
  note,
}: KeyFormProps<Key>): ReactNode {
  const { t } = useTranslation('devices');
  const {
    data: key,
    mutate,
    variables,
    isPending,
    error,
  } = useMutation({
    mutationFn: (action: 'make' | 'revoke'): Promise<Key | null> => (action === 'make' ? make() : revoke()),
    gcTime: 0,
  });
  // A server that knows no address of its own was still reached by this page's.
  const url = key?.url.replace(LOOPBACK, location.origin) ?? '';
  return (
    <div className="form">
      <p>{words.intro}</p>
      <div className="device-key" role="status">
        {key && (
          <Pairs
            look="facts"
            pairs={fields({ ...key, url }).map(([label, value]) => [label, <span dir="ltr">{value}</span>])}
          />
        )}
        <p className="muted">{key === null ? words.revoked : note(key)}</p>
        {LOOPBACK.test(url) && <p>{t('noAddress')}</p>}
      </div>
      {error && <ErrorNotice error={error} />}
      <Button look="filled" busy={isPending && variables === 'make'} onClick={() => mutate('make')}>
        {words.make}
      </Button>
      <Button look="plain" busy={isPending && variables === 'revoke'} onClick={() => mutate('revoke')}>
        {words.revoke}
      </Button>
    </div>
  );
}

export function OpdsForm(): ReactNode {
  const { t } = useTranslation(['devices', 'reading']);
  return (
    <KeyForm
      make={() => api('POST /me/opds-password')}
      revoke={() => api('DELETE /me/opds-password')}
      words={{
        intro: t('opds.intro'),
        make: t('opds.create'),
        revoke: t('opds.revoke'),
        revoked: t('opds.revoked'),
      }}
      fields={({ url, username, password }) => [
        [t('opds.address'), url],
        [t('opds.username'), username],
        [t('opds.password'), password],
        [t('reading:sync.address'), new URL('kosync', url).href],
      ]}
      note={(login) => t(login ? 'reading:sync.hint' : 'opds.replaces')}
    />
  );
}

export function PairingForm(): ReactNode {
  const { t } = useTranslation(['devices', 'app']);
  return (
    <KeyForm
      make={() => api('POST /me/pairings')}
      revoke={() => api('DELETE /me/pairings')}
      words={{
        intro: t('ink.intro'),
        make: t('app:devices.getCode'),
        revoke: t('ink.unpairAll'),
        revoked: t('ink.unpaired'),
      }}
      fields={({ url, code }) => [
        [t('opds.address'), url],
        [t('ink.code'), code],
      ]}
      note={(pairing) => pairing && t('ink.validFor', { count: pairing.minutes })}
    />
  );
}
