import type { MailSetup } from '@anaquel/contracts';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { queryClient } from '../../api/query-client';
import { Button } from '../../ui/button';
import { explain } from '../../ui/explain';
import { mailQuery } from './mail-query';

export function MailForm({ setup, onDone }: { setup: MailSetup; onDone: () => void }): ReactNode {
  const { t } = useTranslation();
  const [address, setAddress] = useState(setup.address ?? '');
  const save = useMutation({
    mutationFn: (body: { address: string } | undefined) =>
      body ? api('PUT /me/mail', { body }) : api('DELETE /me/mail'),
    onSuccess(saved) {
      queryClient.setQueryData(mailQuery.queryKey, saved);
      onDone();
    },
  });

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ address });
      }}
    >
      <label>
        {t('mail.address')}
        <input
          type="email"
          dir="ltr"
          required
          autoComplete="off"
          placeholder={`…@${setup.domains[0]}`}
          value={address}
          onChange={(event) => setAddress(event.target.value)}
        />
      </label>
      {save.error && (
        <p className="notice" role="alert">
          {explain(save.error, t).text}
        </p>
      )}
      <p className="muted">{t('mail.approve', { sender: setup.sender })}</p>
      <Button look="filled" type="submit" busy={save.isPending}>
        {t('mail.save')}
      </Button>
      {setup.address && (
        <Button look="plain" onClick={() => save.mutate(undefined)}>
          {t('mail.remove')}
        </Button>
      )}
    </form>
  );
}
