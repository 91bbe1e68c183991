import type { BookItem } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { resource } from '../../../api/query-client';
import { Cover } from '../../../ui/cover';
import { EmptyState } from '../../../ui/empty-state';
import { SearchField } from '../../../ui/search-field';
import { useAddressState } from '../../../ui/use-address-state';
import { authorLine } from '../../../ui/wording';
import { ActionButton } from '../parts/action';
import { Entry } from '../parts/entry';
import { Pending } from '../parts/failure';
import { ChipChoice } from '../parts/fields';
import { List } from '../parts/list';
import { dotted, useWords } from '../parts/words';
import { HiddenBooks, MissedSearches } from './book-lists';
import { CustomColumns, Duplicates } from './curation-lists';
import { HideButton } from './hide-button';

const LISTS = ['manage', 'hidden', 'missed', 'duplicates', 'columns'] as const;

interface BookEntryProps {
  book: BookItem;
  onHidden?: () => void;
}

function BookEntry({ book, onHidden }: BookEntryProps): ReactNode {
  const { t } = useWords();
  const { id, title, formats } = book;
  return (
    <Entry
      lead={<Cover book={book} size="small" />}
      title={title}
      lines={[
        authorLine(book),
        dotted(book.year?.toString(), ...formats.map(({ format }) => format.toUpperCase())),
      ]}
    >
      <ActionButton
        call={() => api('DELETE /admin/books/:id/file-ids', { id })}
        question={{ title, text: t('books.reuploadWarning'), yes: t('books.reupload') }}
        news={t('books.willReupload')}
      >
        {t('books.reupload')}
      </ActionButton>
      <HideButton book={book} onDone={onHidden} />
    </Entry>
  );
}

/** The book whose own page led here. */
function OneBook({ id, onHidden }: { id: string; onHidden: () => void }): ReactNode {
  const { data: book, error } = useQuery(resource('GET /books/:id', { id }));
  if (error || !book) return <Pending error={error} />;
  return (
    <ul className="group">
      <BookEntry book={book} onHidden={onHidden} />
    </ul>
  );
}

export function BooksPage(): ReactNode {
  const { t } = useWords();
  const [{ list: asked, q = '', book }, change] = useAddressState('/admin/books', ['list', 'q', 'book']);
  const list = LISTS.find((name) => name === asked) ?? 'manage';
  return (
    <div className="stack column">
      <ChipChoice
        label={t('show')}
        value={list}
        choices={LISTS.map((value) => ({ value, text: t(`books.${value}`) }))}
        onChange={(value) => change({ list: value, book: '' })}
      />
      {list === 'hidden' && <HiddenBooks />}
      {list === 'missed' && <MissedSearches />}
      {list === 'duplicates' && <Duplicates />}
      {list === 'columns' && <CustomColumns />}
      {list === 'manage' && (
        <>
          <SearchField
            label={t('app:search.placeholder')}
            value={q}
            onChange={(text) => change({ q: text, book: '' })}
          />
          {book ? (
            <OneBook id={book} onHidden={() => change({ list: 'hidden', book: '' })} />
          ) : (
            <List
              label={t('tabs.books')}
              route="GET /books"
              input={{ q: q.trim() }}
              idOf={({ id }) => id}
              empty={<EmptyState icon={SearchX} title={t('app:search.nothing')} />}
            >
              {(item) => <BookEntry book={item} />}
            </List>
          )}
        </>
      )}
    </div>
  );
}
