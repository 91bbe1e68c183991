import { ArrowDownUp, Layers, SearchX, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { withQuery } from '../../api/client';
import { usePages } from '../../api/use-pages';
import { Avatar } from '../../ui/avatar';
import { EmptyState } from '../../ui/empty-state';
import { Highlight } from '../../ui/highlight';
import { PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { SearchField } from '../../ui/search-field';
import { Select } from '../../ui/select';
import { Tabs } from '../../ui/tabs';
import { useAddressState } from '../../ui/use-address-state';

const KINDS = ['authors', 'series', 'tags'] as const;
const ICONS = { authors: undefined, series: Layers, tags: Tag };

export function BrowsePage({ kind }: { kind: (typeof KINDS)[number] }): ReactNode {
  const { t } = useTranslation();
  const [{ q = '', sort }, change] = useAddressState(`/${kind}`, ['q', 'sort']);
  const pages = usePages(`GET /${kind}`, { q: q.trim(), sort: sort || 'books' });
  const tabs = KINDS.map((name) => ({ href: `/${name}`, text: t(`browse.${name}`) }));
  const empty = <EmptyState icon={SearchX} title={t('search.nothing')} />;

  return (
    <>
      <PageTitle>{t('nav.browse')}</PageTitle>
      <Tabs label={t('nav.browse')} tabs={tabs} />
      <div className="sticky-top">
        <SearchField label={t('browse.filter')} value={q} onChange={(text) => change({ q: text })} />
        <Select
          look="chip"
          icon={ArrowDownUp}
          label={t('search.sort')}
          none={t('browse.byBooks')}
          choices={[{ value: 'name', text: t('browse.byName') }]}
          value={sort}
          onChange={(value) => change({ sort: value })}
        />
      </div>
      <PagedList label={t(`browse.${kind}`)} kind="names" pages={pages} empty={empty}>
        {({ id, name, books }) => (
          <Link
            className="name-row"
            href={kind === 'tags' ? withQuery('/search', { tag: name }) : `/${kind}/${id}`}
          >
            <Avatar name={name} icon={ICONS[kind]} />
            <strong dir="auto">
              <Highlight text={name} query={q} />
            </strong>
            <span className="muted">{t('common.books', { count: books })}</span>
          </Link>
        )}
      </PagedList>
    </>
  );
}
