// This script is small and arrives long before React. It starts everything else that the first page needs,
// so that on a slow link the answers, the messages and the app all travel at once.
import './styles/index.css';
import { catalogueLoader } from '@anaquel/i18n';
import { giveHeadStart } from './api/client';
import { likelyLocale } from './app/locale';
import { host, loginCode } from './host/current-host';

const { pathname } = location;
const bookId = /^\/books\/([\w-]+)$/.exec(pathname)?.[1];

document.documentElement.lang = likelyLocale();
if (host.credential() && !loginCode) {
  giveHeadStart('GET /revision');
  giveHeadStart('GET /me');
  if (pathname === '/') {
    giveHeadStart('GET /home');
    giveHeadStart('GET /scan-progress');
  }
  if (bookId) giveHeadStart('GET /books/:id', { id: bookId });
}
for (const locale of [likelyLocale(), 'en']) catalogueLoader.read(locale, 'app', () => undefined);
if (bookId) void import('./features/book/book-page');

void import('./app/start').then(({ start }) => start());
