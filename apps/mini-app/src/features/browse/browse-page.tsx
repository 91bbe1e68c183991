import { ALL_LANGUAGES } from '@anaquel/contracts';
import { ArrowDownUp, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePages } from '../../api/use-pages';
import { EmptyState } from '../../ui/empty-state';
import { type NameKind, NameRow } from '../../ui/name-row';
import { PageTitle } from '../../ui/page';
import { PagedList } from '../../ui/paged-list';
import { SearchField } from '../../ui/search-field';
import { Select } from '../../ui/select';
import { Tabs } from '../../ui/tabs';
import { useAddressState } from '../../ui/use-address-state';

const KINDS: NameKind[] = ['authors', 'series', 'tags'];

export function BrowsePage({ kind }: { kind: NameKind }): ReactNode {
  const { t } = useTranslation();
  const [{ q: typed = '', sort }, change] = useAddressState(`/${kind}`, ['q', 'sort']);
  const q = typed.trim();
  const pages = usePages(`GET /${kind}`, {
    q,
    sort: sort || 'books',
    tree: kind === 'tags',
    // A name that is asked for is found, whatever the language of its books.
    language: q && ALL_LANGUAGES,
  });
  const tabs = KINDS.map((name) => ({ href: `/${name}`, text: t(`browse.${name}`) }));
  const sorts = [
    ...(kind === 'authors' ? [{ value: 'surname', text: t('browse.bySurname') }] : []),
    { value: 'name', text: t('browse.byName') },
  ];
  const empty = <EmptyState icon={SearchX} title={t('search.nothing')} />;

  return (
    <>
      <PageTitle>{t('nav.browse')}</PageTitle>
      <Tabs label={t('nav.browse')} tabs={tabs} />
      <div className="sticky-top">
        <SearchField label={t('browse.filter')} value={typed} onChange={(text) => change({ q: text })} />
        <Select
          look="chip"
          icon={ArrowDownUp}
          label={t('search.sort')}
          none={t('browse.byBooks')}
          choices={sorts}
          value={sort}
          onChange={(value) => change({ sort: value })}
        />
      </div>
      <PagedList label={t(`browse.${kind}`)} kind="names" pages={pages} empty={empty}>
        {(named) => <NameRow kind={kind} named={named} query={q} />}
      </PagedList>
    </>
  );
}
