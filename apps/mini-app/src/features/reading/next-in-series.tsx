import type { BookItem } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { BookRow } from '../../ui/book-row';

export function NextInSeries({ book }: { book: BookItem }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="next-in-series">
      <h2>{t('home.shelves.next-in-series')}</h2>
      <BookRow book={book} />
    </div>
  );
}
