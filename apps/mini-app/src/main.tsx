import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/query-client';
import { meQuery } from './api/session';
import { App } from './app/app';
import { startLanguage } from './app/language';
import { prefetchHome } from './features/home/home-queries';
import { host, loginCode } from './host/current-host';

// The reader, the shelves and the messages all travel at once.
void queryClient.prefetchQuery(meQuery);
if (location.pathname === '/' && host.credential() && !loginCode) prefetchHome();

void startLanguage().then(() => {
  createRoot(document.getElementById('root') as HTMLElement).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
});
