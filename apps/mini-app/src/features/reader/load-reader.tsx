import i18next from 'i18next';
import { BookX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { lazyPart } from '../../ui/lazy-part';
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

export const LazyReader = lazyPart<{ id: string }>(async () => {
  const [page] = await Promise.all([
    browserCanRead() ? import('./reader-page') : null,
    i18next.loadNamespaces('reader'),
  ]);
  return page?.ReaderPage ?? TooOld;
});
