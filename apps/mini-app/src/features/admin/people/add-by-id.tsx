import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { Button } from '../../../ui/button';
import { FormSheet, NumberField } from '../parts/fields';
import { useWords } from '../parts/words';

/** A guest is known already, perhaps by a request for access, but is not a reader yet. */
async function addReader(id: number): Promise<void> {
  const { role } = await api('PUT /admin/readers/:id', { id, body: {} });
  if (role === 'guest') await api('PUT /admin/readers/:id', { id, body: { role: 'reader' } });
}

/** Telegram gives people positive ids, and groups negative ones. */
const KINDS = {
  readers: { range: { min: 1, max: Number.MAX_SAFE_INTEGER }, add: addReader },
  groups: {
    range: { min: Number.MIN_SAFE_INTEGER, max: -1 },
    add: (id: number) => api('PUT /admin/groups/:id', { id, body: { allowed: true } }),
  },
};

interface AddByIdProps {
  kind: keyof typeof KINDS;
  onAdded?: (id: string) => void;
}

export function AddById({ kind, onAdded }: AddByIdProps): ReactNode {
  const { t } = useWords();
  const [open, setOpen] = useState(false);
  const [id, setId] = useState<number | null>(null);
  const { range, add } = KINDS[kind];
  return (
    <div className="actions">
      <Button icon={Plus} onClick={() => setOpen(true)}>
        {t('people.addById')}
      </Button>
      {open && (
        <FormSheet
          title={t('people.addById')}
          submit={t('people.add')}
          action={{ call: () => add(id ?? 0), onDone: () => onAdded?.(String(id)) }}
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
