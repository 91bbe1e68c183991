import { type ReactNode, useEffect } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { ListPage } from '../features/curated-lists/parts';
import { AddPage } from '../features/inbox/load-inbox';
import { lazyPart, withWords } from '../ui/lazy-part';
import { afterFirstPaint } from './after-paint';
import { FrontPage, Results } from './front-page';

const BookPage = lazyPart(
  async () => (await withWords(import('../features/book/book-page'), 'reading', 'curated')).BookPage,
);
const BrowsePage = lazyPart(async () => (await import('../features/browse/browse-page')).BrowsePage);
const CollectionPage = lazyPart(
  async () => (await import('../features/browse/collection-page')).CollectionPage,
);
const ShelfPage = lazyPart(
  async () => (await withWords(import('../features/shelf/shelf-page'), 'reading', 'curated')).ShelfPage,
);
const SettingsPage = lazyPart(
  async () =>
    (await withWords(import('../features/settings/settings-page'), 'devices', 'reading')).SettingsPage,
);
const AdminPanel = lazyPart(async () => (await import('../features/admin/load-panel')).loadPanel());

export function Routes(): ReactNode {
  // Nearly every visit goes on to a search or a book.
  useEffect(() => afterFirstPaint(() => [Results, BookPage].forEach((part) => part.preload())), []);

  return (
    <Switch>
      <Route path={/^\/(?:search)?$/} component={FrontPage} />
      <Route path="/books/:id">{({ id }) => <BookPage key={id} id={id} />}</Route>
      {(['authors', 'series', 'tags'] as const).map((kind) => (
        <Route<{ id?: string }> key={kind} path={`/${kind}/:id?`}>
          {({ id }) => (id ? <CollectionPage key={id} kind={kind} id={id} /> : <BrowsePage kind={kind} />)}
        </Route>
      ))}
      <Route path="/shelf">
        <ShelfPage list="favorites" />
      </Route>
      {(['reading', 'want', 'read'] as const).map((status) => (
        <Route key={status} path={`/shelf/${status}`}>
          <ShelfPage list={status} />
        </Route>
      ))}
      <Route path="/shelf/lists">
        <ShelfPage list="lists" />
      </Route>
      <Route path="/lists/:id">{({ id }) => <ListPage key={id} id={id} />}</Route>
      <Route path="/shelf/history">
        <ShelfPage list="history" />
      </Route>
      <Route path="/shelf/following">
        <ShelfPage list="following" />
      </Route>
      <Route path="/add">
        <AddPage />
      </Route>
      <Route path="/settings">
        <SettingsPage />
      </Route>
      <Route path={/^\/admin(?:\/.*)?$/}>
        <AdminPanel />
      </Route>
      <Redirect to="/" replace />
    </Switch>
  );
}
