import type { BookDetail } from '@anaquel/contracts';
import { BookPlus, ChevronRight, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { Button } from '../../ui/button';
import { EditSheet } from './edit-sheet';

export { AddPage } from './add-page';

export function EditButton({ book }: { book: BookDetail }): ReactNode {
  const { t } = useTranslation('inbox');
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <Button look="plain" icon={Pencil} onClick={() => setOpen(true)}>
        {t('edit.open')}
      </Button>
      {isOpen && <EditSheet book={book} onClose={() => setOpen(false)} />}
    </div>
  );
}

export function AddBooksRow(): ReactNode {
  const { t } = useTranslation('inbox');
  return (
    <div className="group">
      <Link href="/add" className="row opens-sheet">
        <BookPlus />
        <span>{t('add.title')}</span>
        <ChevronRight className="directional muted" />
      </Link>
    </div>
  );
}
