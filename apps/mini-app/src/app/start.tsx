import { catalogueLoader, DEFAULT_LOCALE, i18nextOptions, type Locale, textDirection } from '@anaquel/i18n';
import { QueryClientProvider } from '@tanstack/react-query';
import i18next from 'i18next';
import { createRoot } from 'react-dom/client';
import { initReactI18next } from 'react-i18next';
import { watchUse } from '../api/polling';
import { queryClient } from '../api/query-client';
import { meQuery } from '../api/session';
import { ignoreDoubleClicks } from '../ui/double-clicks';
import { keepPlaces } from '../ui/scroll-place';
import { startVisits } from '../ui/visit';
import { App } from './app';
import { likelyLocale } from './locale';

export async function start(): Promise<void> {
  void queryClient.prefetchQuery(meQuery);
  startVisits();
  keepPlaces();
  watchUse();
  ignoreDoubleClicks();
  i18next.on('languageChanged', (locale: Locale) => {
    // When a catalogue fails to load, the text is English, and so must its direction and numbers be.
    if (i18next.resolvedLanguage !== locale && locale !== DEFAULT_LOCALE)
      void i18next.changeLanguage(DEFAULT_LOCALE);
    else Object.assign(document.documentElement, { lang: locale, dir: textDirection(locale) });
  });
  await i18next
    .use(catalogueLoader)
    .use(initReactI18next)
    .init({ ...i18nextOptions, lng: likelyLocale(), ns: 'app', defaultNS: 'app' });

  createRoot(document.getElementById('root') as HTMLElement).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
}
