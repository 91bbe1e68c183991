import { BookX } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { lazyPart, withWords } from '../../ui/lazy-part';
import { goBack } from '../../ui/visit';
import { browserCanRead } from './address';

function TooOld(): ReactNode {
  const { t } = useTranslation(['reader', 'app']);
  return (
    <EmptyState icon={BookX} title={t('problems.title')} text={t('problems.tooOld')}>
      <Button onClick={goBack}>{t('app:common.back')}</Button>
    </EmptyState>
  );
}

async function loadPage(): Promise<ComponentType<{ id: string }>> {
  return browserCanRead() ? (await import('./reader-page')).ReaderPage : TooOld;
}

export const LazyReader = lazyPart(() => withWords(loadPage(), 'reader'));
