import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../../../api/client';
import { Button } from '../../../ui/button';
import { explain } from '../../../ui/error-state';

interface NoticeProps {
  title: string;
  text?: string | null;
  /** For news that is no fault. */
  calm?: boolean;
  icon?: LucideIcon;
  children?: ReactNode;
}

export function Notice({ title, text, calm, icon: Icon = CircleAlert, children }: NoticeProps): ReactNode {
  return (
    <div className="notice" data-calm={calm} role={calm ? 'status' : 'alert'}>
      <Icon />
      <div>
        <p>
          <strong>{title}</strong>
          {text}
        </p>
        {children}
      </div>
    </div>
  );
}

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
