import type { TFunction } from 'i18next';
import { CircleAlert, Hourglass, type LucideIcon, SearchX, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../api/client';
import { Button } from './button';
import { EmptyState } from './empty-state';

export interface Explanation {
  icon: LucideIcon;
  title: string;
  text: string;
}

/** Refusals whose `detail` the server words for the reader, in the reader's language. */
const WORDED_BY_SERVER = [
  'quota-reached',
  'too-many-waiting',
  'library-offline',
  'no-chat',
  'not-sent',
  'series-too-long',
  'file-unreadable',
  'no-mail-address',
  'mail-format',
  'mail-too-large',
  'not-an-e-reader',
];

export function explain(error: unknown, t: TFunction): Explanation {
  const { status, code, message } = error instanceof ApiError ? error : new ApiError(500, 'unknown');
  if (WORDED_BY_SERVER.includes(code)) {
    return status === 429
      ? { icon: Hourglass, title: t('errors.limit'), text: message }
      : { icon: CircleAlert, title: t('errors.notDelivered'), text: message };
  }
  if (status === 0) return { icon: WifiOff, title: t('errors.offline'), text: t('errors.offlineHint') };
  if (status === 404) return { icon: SearchX, title: t('errors.missing'), text: t('errors.missingHint') };
  if (status === 429) return { icon: Hourglass, title: t('errors.limit'), text: t('errors.laterHint') };
  return { icon: CircleAlert, title: t('errors.unknown'), text: t('errors.laterHint') };
}

export function ErrorState({ error, retry }: { error: unknown; retry: () => unknown }): ReactNode {
  const { t } = useTranslation();
  const missing = error instanceof ApiError && error.status === 404;
  return (
    <EmptyState {...explain(error, t)}>
      {!missing && <Button onClick={() => void retry()}>{t('common.retry')}</Button>}
    </EmptyState>
  );
}

/** Telegram's main button can be pressed with the page scrolled anywhere. */
function reveal(notice: HTMLElement | null): void {
  notice?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
}

/** A refusal shown beside the control that met it. */
export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation();
  const { icon: Icon, title, text } = explain(error, t);
  return (
    <div ref={reveal} className="notice" role="alert">
      <Icon />
      <p>
        <strong>{title}</strong>
        {text}
      </p>
    </div>
  );
}
