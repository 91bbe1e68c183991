import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ApiError } from '../../../api/client';
import { Button } from '../../../ui/button';
import { explain } from '../../../ui/explain';
import { Notice } from '../../../ui/notice';
import { Spinner } from '../../../ui/spinner';
import { useWords } from './words';

/** The refusals that an admin meets in ordinary use, by their codes. */
const WORDING = {
  'invalid-request': 'invalidValue',
  'request-not-found': 'access:request.alreadyAnswered',
  'invite-not-found': 'access:gone',
  'reader-not-found': 'access:gone',
  'library-not-found': 'access:gone',
  'book-not-found': 'access:gone',
  'wish-not-found': 'wishes:admin.closed',
  'wish-closed': 'wishes:admin.closed',
  'wish-out-of-scope': 'wishes:admin.outOfScope',
  'fixed-admin': 'access:reader.fixed-admin',
  'own-role': 'access:reader.own-role',
  'no-bot': 'bot.offHint',
  'nothing-to-confirm': 'owner:alert.nothingToConfirm',
} as const;

/** For the other refusals an admin, unlike a reader, is shown the server's own account of the cause. */
export function Failure({ error, retry }: { error: Error; retry?: () => unknown }): ReactNode {
  const { t } = useTranslation();
  const words = useWords();
  const refusal = error instanceof ApiError && error.status > 0 ? error : undefined;
  const wording = Object.entries(WORDING).find(([code]) => code === refusal?.code)?.[1];
  const unworded = refusal ? { title: t('errors.unknown'), text: refusal.message } : explain(error, t);
  const { title, text } = wording ? { title: words.t(wording), text: undefined } : unworded;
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
