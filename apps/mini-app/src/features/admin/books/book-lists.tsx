import { Eye, SearchCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client';
import { EmptyState } from '../../../ui/empty-state';
import { ActionButton } from '../parts/action';
import { Entry, StateLabel } from '../parts/entry';
import { List } from '../parts/list';
import { useWords } from '../parts/words';

export function HiddenBooks(): ReactNode {
  const { t, moment } = useWords();
  return (
    <List
      label={t('books.hidden')}
      route="GET /admin/hidden-books"
      idOf={({ id }) => id}
      empty={<EmptyState icon={Eye} title={t('books.noneHidden')} />}
    >
      {({ id, title, present, hiddenAt }) => (
        <Entry
          title={title ?? t('app:errors.missing')}
          lines={[moment(hiddenAt), !present && t('deliveries.reason.book-gone')]}
        >
          <ActionButton
            call={() => api('DELETE /admin/hidden-books/:id', { id })}
            news={present ? t('books.shown') : undefined}
          >
            {t(present ? 'books.show' : 'books.unlist')}
          </ActionButton>
        </Entry>
      )}
    </List>
  );
}

export function MissedSearches(): ReactNode {
  const { t, date } = useWords();
  return (
    <List
      label={t('books.missed')}
      route="GET /admin/missed-searches"
      idOf={({ query }) => query}
      empty={<EmptyState icon={SearchCheck} title={t('books.noneMissed')} text={t('books.missedHint')} />}
      footer={
        <>
          <p className="note">{t('books.missedHint')}</p>
          <div className="actions">
            <ActionButton
              danger
              call={() => api('DELETE /admin/missed-searches')}
              question={{ title: t('books.missed'), text: t('books.clearWarning'), yes: t('books.clear') }}
            >
              {t('books.clear')}
            </ActionButton>
          </div>
        </>
      }
    >
      {({ query, times, lastAt }) => (
        <Entry
          title={query}
          lines={[t('books.lastAsked', { date: date(lastAt) })]}
          state={<StateLabel tone="plain">{t('books.times', { count: times })}</StateLabel>}
        />
      )}
    </List>
  );
}
