import {
  type CuratedList,
  type ListedBook,
  type ListedBookChanges,
  MAX_LIST_NOTE_LENGTH,
} from '@anaquel/contracts';
import { ArrowDown, ArrowUp, NotebookPen, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { BookRow } from '../../ui/book-row';
import { Button } from '../../ui/button';
import { Sheet } from '../../ui/sheet';
import { RefusalNotice } from './refusal-notice';
import { SaveForm } from './save-form';
import { useListChange } from './use-list-change';

interface NoteFormProps {
  note: string;
  save: (note: string) => Promise<unknown>;
  onDone: () => void;
}

function NoteForm({ note, save, onDone }: NoteFormProps): ReactNode {
  const { t } = useTranslation('curated');
  const [text, setText] = useState(note);
  return (
    <SaveForm save={() => save(text)} onDone={onDone}>
      <label>
        {t('note')}
        <textarea
          dir="auto"
          rows={5}
          maxLength={MAX_LIST_NOTE_LENGTH}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
    </SaveForm>
  );
}

interface ListedRowProps {
  list: CuratedList;
  listed: ListedBook;
  position: number;
  isEditing: boolean;
}

export function ListedRow({ list, listed, position, isEditing }: ListedRowProps): ReactNode {
  const { t, i18n } = useTranslation('curated');
  const { book, note, addedAt, canChange } = listed;
  const { title } = book;
  const [isNoting, setNoting] = useState(false);
  const close = (): void => setNoting(false);
  const change = useListChange();
  const target = { id: list.id, book: book.id };
  const put = (body: ListedBookChanges): Promise<null> =>
    api('PUT /lists/:id/books/:book', { ...target, body });
  const isMonthly = list.kind === 'monthly';
  const date = isMonthly && new Date(addedAt).toLocaleDateString(i18n.language, { dateStyle: 'long' });
  const moves = [
    { icon: ArrowUp, label: t('moveUp', { title }), to: position - 1 },
    { icon: ArrowDown, label: t('moveDown', { title }), to: position + 1 },
  ];

  return (
    <li>
      <div className="listed-book">
        <BookRow book={book} note={date ? t('month.chosenOn', { date }) : undefined} />
      </div>
      {note && (
        <p className="listed-note" dir="auto">
          {note}
        </p>
      )}
      {isEditing && canChange && (
        <div className="listed-tools">
          <Button
            look="round"
            icon={NotebookPen}
            aria-label={t('noteOn', { title })}
            onClick={() => setNoting(true)}
          />
          {list.canManage &&
            !isMonthly &&
            moves.map(({ icon, label, to }) => (
              <Button
                key={label}
                look="round"
                icon={icon}
                aria-label={label}
                disabled={to < 0 || to >= list.books}
                onClick={() => change.mutate(() => put({ position: to }))}
              />
            ))}
          <Button
            look="round"
            icon={X}
            aria-label={t('remove', { title })}
            onClick={() => change.mutate(() => api('DELETE /lists/:id/books/:book', target))}
          />
        </div>
      )}
      <RefusalNotice text={change.refusal} />
      {isNoting && (
        <Sheet title={title} onClose={close}>
          <NoteForm note={note} save={(text) => put({ note: text })} onDone={close} />
        </Sheet>
      )}
    </li>
  );
}
