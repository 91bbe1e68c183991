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
      {({ id, title, hiddenAt }) => (
        <Entry title={title ?? t('app:errors.missing')} lines={[moment(hiddenAt)]}>
          <ActionButton call={() => api('DELETE /admin/hidden-books/:id', { id })} news={t('books.shown')}>
            {t('books.show')}
          </ActionButton>
        </Entry>
      )}
    </List>
  );
}

export function MissedSearches(): ReactNode {
  const { t, day } = useWords();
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
      {({ query, times, lastDay }) => (
        <Entry
          title={query}
          lines={[t('books.lastAsked', { date: day(lastDay) })]}
          state={<StateLabel tone="plain">{t('books.times', { count: times })}</StateLabel>}
        />
      )}
    </List>
  );
}
