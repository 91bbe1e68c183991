import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { ActionButton } from '../parts/action';
import { useWords } from '../parts/words';

interface HideButtonProps {
  book: { id: string; title: string };
  onDone?: () => void;
}

export function HideButton({ book: { id, title }, onDone }: HideButtonProps): ReactNode {
  const { t } = useWords();
  return (
    <ActionButton
      call={() => api('PUT /admin/hidden-books/:id', { id })}
      question={{ title, text: t('books.hideWarning'), yes: t('books.hide') }}
      news={t('books.hid')}
      onDone={onDone}
    >
      {t('books.hide')}
    </ActionButton>
  );
}
