import { MAX_REASON_LENGTH, type WishDetails } from '@anaquel/contracts';
import { SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api/client';
import { Cover } from '../../../ui/cover';
import { EmptyState } from '../../../ui/empty-state';
import { SearchField } from '../../../ui/search-field';
import { Sheet } from '../../../ui/sheet';
import { authorLine } from '../../../ui/wording';
import { ActionButton } from '../parts/action';
import { Entry } from '../parts/entry';
import { FormSheet } from '../parts/fields';
import { List } from '../parts/list';
import { useWords } from '../parts/words';

interface AnswerProps {
  wish: WishDetails;
  onClose: () => void;
}

/** For a book that the library has under other words than those of the wish. */
export function BookChooser({ wish: { id, text }, onClose }: AnswerProps): ReactNode {
  const { t } = useWords();
  const [q, setQ] = useState(text);
  return (
    <Sheet title={text} onClose={onClose}>
      <div className="stack">
        <SearchField label={t('app:search.placeholder')} value={q} onChange={setQ} />
        <List
          label={t('tabs.books')}
          route="GET /books"
          input={{ q: q.trim(), refresh: true }}
          idOf={(book) => book.id}
          empty={<EmptyState icon={SearchX} title={t('app:search.nothing')} />}
        >
          {(book) => (
            <Entry lead={<Cover book={book} size="small" />} title={book.title} lines={[authorLine(book)]}>
              <ActionButton
                call={() => api('POST /admin/wishes/:id/meet', { id, body: { bookId: book.id } })}
                news={t('wishes:admin.metWith', { text })}
                onDone={onClose}
              >
                {t('wishes:admin.thisOne')}
              </ActionButton>
            </Entry>
          )}
        </List>
      </div>
    </Sheet>
  );
}

export function DeclineForm({ wish: { id, text }, onClose }: AnswerProps): ReactNode {
  const { t } = useWords();
  const [reason, setReason] = useState('');
  return (
    <FormSheet
      title={text}
      submit={t('wishes:admin.decline')}
      action={{
        call: () => api('POST /admin/wishes/:id/decline', { id, body: { reason } }),
        news: t('wishes:admin.told'),
      }}
      onClose={onClose}
    >
      <div className="group tags">
        <label>
          {t('wishes:admin.reasonField')}
          <input
            dir="auto"
            maxLength={MAX_REASON_LENGTH}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
        </label>
      </div>
    </FormSheet>
  );
}
