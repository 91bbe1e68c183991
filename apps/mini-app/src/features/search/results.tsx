import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useScan } from '../../api/use-scan';
import { BookRow } from '../../ui/book-row';
import { Button } from '../../ui/button';
import { NameRow } from '../../ui/name-row';
import { Section } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { ScanBanner } from '../../ui/scan-notes';
import { FilterChips } from './filter-chips';
import { NothingFound } from './nothing-found';
import { forgetSearches, recentSearches, rememberSearch } from './recent-searches';
import { isFiltered, type SearchProps } from './search-state';
import { useWorks } from './use-works';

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
  const { pages, firstPage, answered, marked } = useWorks(search);
  const { items, correctedQuery, unsure, wanted = answered, named, keptToLanguages } = firstPage ?? {};
  const isEmpty = items?.length === 0;
  const scan = useScan(isEmpty);
  const nothing = <NothingFound search={search} change={change} wanted={wanted} brief={!isEmpty} />;

  return (
    <>
      <FilterChips
        search={search}
        change={change}
        order="relevance"
        withTags
        keptToLanguages={keptToLanguages}
      />
      {scan && (isEmpty || unsure) && <ScanBanner scan={scan} />}
      {!answered && !isFiltered(search) && !search.sort && <RecentSearches onPick={(q) => change({ q })} />}
      <p className="search-note" role="status">
        {correctedQuery && !unsure && t('search.corrected', { query: correctedQuery })}
      </p>
      {unsure && !isEmpty && (
        <div className="unsure">
          {nothing}
          <h2>{t('search.nearest')}</h2>
        </div>
      )}
      <div onClick={({ target }) => (target as Element).closest('a') && rememberSearch(marked)}>
        {named && (
          <div className="leading-name">
            <NameRow kind={named.kind === 'author' ? 'authors' : 'series'} named={named} />
          </div>
        )}
        <PagedList label={t('search.results')} kind="books" pages={pages} empty={nothing}>
          {(book) => <BookRow book={book} query={marked} />}
        </PagedList>
      </div>
    </>
  );
}
