// This script is small and arrives long before React. It starts everything else that the first page needs,
// so that on a slow link the answers, the messages and the app all travel at once.
import './styles/index.css';
import { catalogueLoader } from '@anaquel/i18n';
import { giveHeadStart } from './api/client';
import { likelyLocale } from './app/locale';
import { bookReadAt, browserCanRead } from './features/reader/address';
import { host, loginCode } from './host/current-host';

const { pathname, search } = location;
const bookId = /^\/books\/([\w-]+)$/.exec(pathname)?.[1];
const readId = browserCanRead() ? bookReadAt(pathname) : undefined;

document.documentElement.lang = likelyLocale();
if (host.credential() && !loginCode) {
  if (!readId) giveHeadStart('GET /revision');
  giveHeadStart('GET /me');
  if (pathname === '/') {
    giveHeadStart('GET /home');
    giveHeadStart('GET /scan-progress');
  }
  if (bookId) giveHeadStart('GET /books/:id', { id: bookId });
  if (readId) {
    giveHeadStart('GET /books/:id/parts', { id: readId, format: new URLSearchParams(search).get('format') });
    giveHeadStart('GET /books/:id/reading', { id: readId });
  }
}
for (const locale of [likelyLocale(), 'en']) {
  for (const namespace of readId ? ['app', 'reader'] : ['app'])
    catalogueLoader.read(locale, namespace, () => undefined);
}
if (readId) void import('./features/reader/reader-page');
if (bookId) void import('./features/book/book-page');

void import('./app/start').then(({ start }) => start());
