import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { statusOf } from '../api/client';
import { Button } from './button';
import { EmptyState } from './empty-state';
import { explain } from './explain';
import { Notice } from './notice';

export function ErrorState({ error, retry }: { error: unknown; retry: () => unknown }): ReactNode {
  const { t } = useTranslation();
  return (
    <EmptyState {...explain(error, t)}>
      {statusOf(error) !== 404 && <Button onClick={() => void retry()}>{t('common.retry')}</Button>}
    </EmptyState>
  );
}

/** Telegram's main button can be pressed with the page scrolled anywhere. */
export function reveal(notice: HTMLElement | null): void {
  notice?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
}

/** A refusal shown beside the control that met it. */
export function ErrorNotice({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation();
  return <Notice ref={reveal} {...explain(error, t)} />;
}
