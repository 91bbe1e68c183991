import { MAX_NOTE_LENGTH } from '@anaquel/contracts';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../../ui/button';
import { Sheet } from '../../../ui/sheet';
import { ColorChoice } from '../color-choice';
import type { OpenBook } from '../open-book';

/** Each change is kept as it is made, so closing the sheet in any way loses nothing. */
export function HighlightSheet({
  id,
  marks,
  onClose,
}: OpenBook & { id: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation('reader');
  const mark = marks.all.find((other) => other.id === id);
  if (!mark) return null;
  function remove(): void {
    marks.remove(id);
    onClose();
  }
  return (
    <Sheet title={t('marks.note')} onClose={onClose}>
      <div className="form reader-highlight">
        <q dir="auto">{mark.text}</q>
        <textarea
          dir="auto"
          rows={3}
          maxLength={MAX_NOTE_LENGTH}
          aria-label={t('marks.note')}
          value={mark.note ?? ''}
          onChange={({ target }) => marks.change(id, { ...mark, note: target.value || undefined })}
        />
        <div>
          <ColorChoice chosen={mark.color} onChoose={(color) => marks.change(id, { ...mark, color })} />
          <Button look="round" icon={Trash2} aria-label={t('marks.remove')} onClick={remove} />
          <Button onClick={onClose}>{t('marks.done')}</Button>
        </div>
      </div>
    </Sheet>
  );
}
