import type { NameCount } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { statusOf } from '../../api/client';
import { resource } from '../../api/query-client';
import { useMe } from '../../api/session';
import { Avatar } from '../../ui/avatar';
import { BookRow } from '../../ui/book-row';
import { NAME_ICONS, type NameKind } from '../../ui/name-row';
import { BackButton, PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { PendingPage } from '../../ui/pending-page';
import { SearchField } from '../../ui/search-field';
import { useAddressState } from '../../ui/use-address-state';
import { SendSeries } from '../delivery/send-series';
import { FollowButton } from '../follows/follow-button';
import { FilterChips } from '../search/filter-chips';
import { NothingFound } from '../search/nothing-found';
import { SEARCH_FIELDS } from '../search/search-state';
import { useWorks } from '../search/use-works';
import { Subdivisions } from './subdivisions';

const FILTERS = { authors: 'author', series: 'series', tags: 'tag' } as const;
/** Fewer books are seen at a glance, and need no field to search them. */
const MANY_BOOKS = 20;

function Heading({ kind, named }: { kind: NameKind; named: NameCount }): ReactNode {
  const { t } = useTranslation();
  const { hasChat } = useMe();
  const { id, name, label, by, parent, books } = named;
  return (
    <header className="collection" data-kind={kind}>
      <Avatar name={name} icon={NAME_ICONS[kind]} />
      <div>
        <PageTitle>{label ?? name}</PageTitle>
        <p className="muted">
          {by && <bdi>{by}</bdi>}
          {parent && (
            <Link href={`/tags/${parent.id}`} className="link">
              <bdi>{parent.name}</bdi>
            </Link>
          )}
          <span className="after-dot">{t('common.books', { count: books })}</span>
        </p>
      </div>
      {hasChat && kind !== 'tags' && <FollowButton kind={FILTERS[kind]} target={id} />}
      {kind === 'series' && <SendSeries seriesId={id} />}
    </header>
  );
}

/** The books of an author or a tag, best known first, or a series in reading order. */
export function CollectionPage({ kind, id }: { kind: NameKind; id: string }): ReactNode {
  const { t } = useTranslation();
  const { data: named, error, refetch } = useQuery(resource(`GET /${kind}/:id`, { id }));
  const [search, change] = useAddressState(`/${kind}/${id}`, SEARCH_FIELDS);
  const order = kind === 'series' ? 'series' : search.q?.trim() ? 'relevance' : 'best';
  const { pages, firstPage, marked } = useWorks({
    ...search,
    sort: search.sort || order,
    [FILTERS[kind]]: id,
  });

  if (!named || statusOf(error) === 404) return <PendingPage error={error} retry={refetch} />;
  return (
    <>
      <BackButton />
      <Heading kind={kind} named={named} />
      {kind === 'authors' && <Subdivisions kind="series" within={{ author: id }} />}
      {named.hasChildren && <Subdivisions kind="tags" within={{ parent: id }} />}
      {named.books > MANY_BOOKS && (
        <div className="sticky-top">
          <SearchField label={t('search.title')} value={search.q ?? ''} onChange={(q) => change({ q })} />
        </div>
      )}
      {named.books > 1 && (
        <FilterChips
          search={search}
          change={change}
          order={order}
          withTags={kind === 'authors'}
          keptToLanguages={firstPage?.keptToLanguages}
        />
      )}
      {firstPage?.unsure && firstPage.items.length > 0 && (
        <p className="search-note">{t('search.nearest')}</p>
      )}
      <PagedList
        label={t('search.results')}
        kind="books"
        pages={pages}
        empty={<NothingFound search={search} change={change} />}
      >
        {(book) => <BookRow book={book} query={marked} />}
      </PagedList>
    </>
  );
}
