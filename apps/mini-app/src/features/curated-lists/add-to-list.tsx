import { ListPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { Sheet } from '../../ui/sheet';
import { ListChooser } from './parts';

export function AddToList({ bookId }: { bookId: string }): ReactNode {
  const { t } = useTranslation('curated');
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="tile" icon={ListPlus} onClick={() => setOpen(true)}>
        {t('add')}
      </Button>
      {isOpen && (
        <Sheet title={t('add')} onClose={() => setOpen(false)}>
          <ListChooser bookId={bookId} />
        </Sheet>
      )}
    </>
  );
}
