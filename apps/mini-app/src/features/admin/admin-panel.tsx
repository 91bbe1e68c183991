import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { PageTitle } from '../../ui/page';

export function AdminPanel(): ReactNode {
  const { t } = useTranslation('panel');
  return <PageTitle>{t('title')}</PageTitle>;
}
