import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button';
import { FormSheet, NumberField } from '../parts/fields';
import { useWords } from '../parts/words';

/** Telegram gives people positive ids, and groups negative ones. */
const KINDS = {
  readers: { range: { min: 1 }, body: {} },
  groups: { range: { max: -1 }, body: { allowed: true } },
};

interface AddByIdProps {
  kind: keyof typeof KINDS;
  onAdded?: (id: string) => void;
}

export function AddById({ kind, onAdded }: AddByIdProps): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const [id, setId] = useState<number | null>(null);
  const { range, body } = KINDS[kind];
  return (
    <div className="actions">
      <Button icon={Plus} onClick={() => setOpen(true)}>
        {t('people.addById')}
      </Button>
      {open && (
        <FormSheet
          title={t('people.addById')}
          submit={t('people.add')}
          action={{ method: 'PUT', path: `/${kind}/${id}`, body, onDone: () => onAdded?.(String(id)) }}
          onClose={() => setOpen(false)}
        >
          <div className="group wide-field">
            <NumberField {...range} label={t('people.telegramId')} value={null} onChange={setId} />
          </div>
        </FormSheet>
      )}
    </div>
  );
}
