import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../../../api/client';
import { Button } from '../../../ui/button';
import { explain } from '../../../ui/explain';
import { Notice } from '../../../ui/notice';
import { Spinner } from '../../../ui/spinner';

/** Unlike a reader, an admin is shown the server's own account of the cause. */
export function Failure({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  const { t } = useTranslation();
  const answered = error instanceof ApiError && error.status > 0;
  const { title, text } = answered ? { title: t('errors.unknown'), text: error.message } : explain(error, t);
  return (
    <Notice title={title} text={text}>
      {retry && <Button onClick={() => void retry()}>{t('common.retry')}</Button>}
    </Notice>
  );
}

/** Stands for an answer that has not come. */
export function Pending({ error }: { error: Error | null }): ReactNode {
  return error ? <Failure error={error} /> : <Spinner page />;
}
