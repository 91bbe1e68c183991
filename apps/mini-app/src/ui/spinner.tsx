import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** With `page`, it stands for a whole page, and shows only if the wait is long enough to notice. */
export function Spinner({ page = false }: { page?: boolean }): ReactNode {
  const { t } = useTranslation();
  const wheel = <span className="spinner" />;
  return page ? (
    <div className="page-spinner" role="status" aria-label={t('common.loading')}>
      {wheel}
    </div>
  ) : (
    wheel
  );
}
