import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'wouter';
import { HomeShelves } from '../features/home/home-shelves';
import { rememberSearch } from '../features/search/recent-searches';
import { SEARCH_FIELDS } from '../features/search/search-state';
import { lazyPart } from '../ui/lazy-part';
import { PageTitle } from '../ui/page';
import { SearchField } from '../ui/search-field';
import { useAddressState } from '../ui/use-address-state';

export const Results = lazyPart(async () => (await import('../features/search/results')).Results);

/** Home and search are one page, so that the field keeps its focus and the keyboard stays up. */
export function FrontPage(): ReactNode {
  const { t } = useTranslation();
  const searching = useLocation()[0] === '/search';
  const [search, change] = useAddressState('/search', SEARCH_FIELDS);

  return (
    <>
      <PageTitle hidden>{t(searching ? 'search.title' : 'nav.home')}</PageTitle>
      <div className="sticky-top">
        <SearchField
          label={t('search.placeholder')}
          value={search.q ?? ''}
          onChange={(q) => change({ q })}
          onClick={() => searching || change({})}
          onSubmit={() => rememberSearch(search.q)}
        />
      </div>
      {searching ? <Results search={search} change={change} /> : <HomeShelves />}
    </>
  );
}
