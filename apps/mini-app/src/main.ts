// This script is small and arrives long before React. It starts everything else that the first page needs,
// so that on a slow link the answers, the messages and the app all travel at once.
import './styles/index.css';
import { catalogueLoader } from '@anaquel/i18n';
import { giveHeadStart } from './api/client';
import { likelyLocale } from './app/locale';
import { bookReadAt, browserCanRead } from './features/reader/address';
import { giveBookHeadStart } from './features/reader/head-start';
import { host, loginCode } from './host/current-host';

const { pathname } = location;
const bookId = /^\/books\/([\w-]+)$/.exec(pathname)?.[1];
const readId = browserCanRead() ? bookReadAt(pathname) : undefined;

document.documentElement.lang = likelyLocale();
if (host.credential() && !loginCode) {
  if (!readId) void giveHeadStart('GET /revision');
  void giveHeadStart('GET /me');
  if (pathname === '/') {
    void giveHeadStart('GET /home');
    void giveHeadStart('GET /scan-progress');
  }
  if (bookId) void giveHeadStart('GET /books/:id', { id: bookId });
  // The reader's page shows any failure.
  if (readId) giveBookHeadStart(readId).catch(() => undefined);
}
for (const locale of [likelyLocale(), 'en']) {
  for (const namespace of readId ? ['app', 'reader'] : ['app'])
    catalogueLoader.read(locale, namespace, () => undefined);
}
if (readId) void import('./features/reader/reader-page');
if (bookId) void import('./features/book/book-page');

void import('./app/start').then(({ start }) => start());
