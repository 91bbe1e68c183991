import { History, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../api/session';
import { usePages } from '../../api/use-pages';
import { useScan } from '../../api/use-scan';
import { BookRow } from '../../ui/book-row';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { Section } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { ScanBanner } from '../../ui/scan-notes';
import { FollowButton } from '../follows/follow-button';
import { FilterChips } from './filter-chips';
import { forgetSearches, recentSearches, rememberSearch } from './recent-searches';
import type { SearchProps } from './search-state';

function RecentSearches({ onPick }: { onPick: (q: string) => void }): ReactNode {
  const { t } = useTranslation();
  const [searches, setSearches] = useState(recentSearches);
  if (searches.length === 0) return null;

  function clear(): void {
    forgetSearches();
    setSearches([]);
  }
  return (
    <Section
      title={t('search.recent')}
      action={
        <Button look="plain" onClick={clear}>
          {t('common.clear')}
        </Button>
      }
    >
      <div className="chips">
        {searches.map((q) => (
          <button key={q} type="button" className="chip" onClick={() => onPick(q)}>
            <History />
            <span dir="auto">{q}</span>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function Results({ search, change }: SearchProps): ReactNode {
  const { t } = useTranslation();
  const { hasChat } = useMe();
  const { q: typed, sort, ...filters } = search;
  const q = typed?.trim() ? typed : undefined;
  const filtered = Object.values(filters).some(Boolean);
  const pages = usePages('GET /books', { ...filters, q, sort });
  const firstPage = pages.data?.pages[0];
  const isEmpty = firstPage?.items.length === 0;
  const scan = useScan(isEmpty);

  // Rows keep the marks of the words that they answer, not of those typed since.
  const [answered, setAnswered] = useState(q);
  if (!pages.isPlaceholderData && answered !== q) setAnswered(q);
  const marked = firstPage?.correctedQuery ?? answered;

  const nothing = (
    <EmptyState icon={SearchX} title={t('search.nothing')} text={t('search.nothingHint')}>
      {hasChat && answered && !filtered && <FollowButton kind="search" target={answered} />}
      {filtered && (
        <Button onClick={() => change({ language: '', format: '', tag: '', library: '' })}>
          {t('search.removeFilters')}
        </Button>
      )}
    </EmptyState>
  );

  return (
    <>
      {scan && <ScanBanner scan={scan} />}
      <FilterChips search={search} change={change} />
      {!answered && !filtered && !sort && <RecentSearches onPick={(picked) => change({ q: picked })} />}
      <p className="search-note" role="status">
        {firstPage?.correctedQuery && t('search.corrected', { query: firstPage.correctedQuery })}
      </p>
      <div onClick={({ target }) => (target as Element).closest('a') && rememberSearch(marked)}>
        <PagedList label={t('search.results')} kind="books" pages={pages} empty={nothing}>
          {(book) => <BookRow book={book} query={marked} />}
        </PagedList>
      </div>
    </>
  );
}
