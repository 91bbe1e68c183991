import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { RefusalNotice } from './refusal-notice';
import { useListChange } from './use-list-change';

interface SaveFormProps {
  save: () => Promise<unknown>;
  onDone: () => void;
  children: ReactNode;
}

/** Fields over a Save button. A refusal leaves what was typed in place. */
export function SaveForm({ save, onDone, children }: SaveFormProps): ReactNode {
  const { t } = useTranslation();
  const change = useListChange();
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(save, { onSuccess: onDone });
      }}
    >
      {children}
      <RefusalNotice text={change.refusal} />
      <Button look="filled" type="submit" busy={change.isPending}>
        {t('mail.save')}
      </Button>
    </form>
  );
}
