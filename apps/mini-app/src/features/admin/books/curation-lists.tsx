import type { DuplicateGroup } from '@anaquel/contracts';
import { Columns3, CopyCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { Cover } from '../../../ui/cover';
import { EmptyState } from '../../../ui/empty-state';
import { authorLine } from '../../../ui/wording';
import { ActionButton } from '../parts/action';
import { Entry, StateLabel } from '../parts/entry';
import { List } from '../parts/list';
import { dotted, useWords } from '../parts/words';
import { HideButton } from './hide-button';

function Copies({ reason, books }: DuplicateGroup): ReactNode {
  const { t, size } = useWords();
  return (
    <li className="copies">
      <StateLabel tone={reason === 'same-title' ? 'plain' : 'warn'}>
        {t(`books.duplicateReasons.${reason}`)}
      </StateLabel>
      <ul>
        {books.map((book) => (
          <Entry
            key={book.id}
            lead={<Cover book={book} size="small" />}
            title={book.title}
            lines={[
              dotted(authorLine(book), book.year?.toString(), book.publisher),
              dotted(...book.formats.map((file) => `${file.format.toUpperCase()} ${size(file.size)}`)),
              dotted(book.library, book.folder),
            ]}
          >
            <HideButton book={book} />
          </Entry>
        ))}
      </ul>
    </li>
  );
}

export function Duplicates(): ReactNode {
  const { t } = useWords();
  return (
    <List
      label={t('books.duplicates')}
      route="GET /admin/duplicates"
      idOf={({ books }) => books[0]!.id}
      empty={<EmptyState icon={CopyCheck} title={t('books.noDuplicates')} />}
    >
      {(group) => <Copies {...group} />}
    </List>
  );
}

export function CustomColumns(): ReactNode {
  const { t } = useWords();
  return (
    <List
      label={t('books.columns')}
      route="GET /admin/custom-columns"
      idOf={({ id }) => id}
      empty={<EmptyState icon={Columns3} title={t('books.noColumns')} />}
      footer={<p className="note">{t('books.columnsHint')}</p>}
    >
      {({ id, name, library, books, shown }) => (
        <Entry
          title={name}
          lines={[dotted(library, t('owner:books', { count: books }))]}
          state={
            <StateLabel tone={shown ? 'good' : 'plain'}>
              {t(shown ? 'books.columnShown' : 'books.hidden')}
            </StateLabel>
          }
        >
          {shown ? (
            <ActionButton call={() => api('DELETE /admin/shown-columns/:id', { id })}>
              {t('books.hide')}
            </ActionButton>
          ) : (
            <ActionButton
              call={() => api('PUT /admin/shown-columns/:id', { id })}
              question={{ title: name, text: t('books.columnsHint'), yes: t('show') }}
            >
              {t('show')}
            </ActionButton>
          )}
        </Entry>
      )}
    </List>
  );
}
