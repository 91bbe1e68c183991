import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { useMe } from '../../api/session';
import { PageTitle } from '../../ui/page';
import { Tabs } from '../../ui/tabs';
import { BooksPage } from './books/books-page';
import { DeliveriesPage } from './deliveries/deliveries-page';
import { LibrariesPage } from './libraries/libraries-page';
import { OverviewPage } from './overview/overview-page';
import { Prompts } from './parts/prompts';
import { useWords } from './parts/words';
import { PeoplePage } from './people/people-page';
import { WishesPage } from './wishes/wishes-page';

const PAGES = [
  { name: 'overview', href: '/admin', component: OverviewPage },
  { name: 'libraries', href: '/admin/libraries', component: LibrariesPage },
  { name: 'people', href: '/admin/people', component: PeoplePage },
  { name: 'wishes', href: '/admin/wishes', component: WishesPage },
  { name: 'deliveries', href: '/admin/deliveries', component: DeliveriesPage },
  { name: 'books', href: '/admin/books', component: BooksPage },
] as const;

export function AdminPanel(): ReactNode {
  const { t } = useWords();
  if (useMe().role !== 'admin') return <Redirect to="/" replace />;
  return (
    <div className="panel">
      <Prompts>
        <PageTitle>{t('app:nav.admin')}</PageTitle>
        <Tabs
          label={t('app:nav.admin')}
          tabs={PAGES.map(({ name, href }) => ({ href, text: t(`tabs.${name}`) }))}
        />
        <Switch>
          {PAGES.map(({ href, component }) => (
            <Route key={href} path={href} component={component} />
          ))}
          <Redirect to="/admin" replace />
        </Switch>
      </Prompts>
    </div>
  );
}
