import type { TFunction } from 'i18next';
import { CircleAlert, Hourglass, type LucideIcon, SearchX, WifiOff } from 'lucide-react';
import { ApiError } from '../api/client';

interface Explanation {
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
  if (WORDED_BY_SERVER.includes(code) || code.startsWith('conversion-')) {
    return status === 429
      ? { icon: Hourglass, title: t('errors.limit'), text: message }
      : { icon: CircleAlert, title: t('errors.notDelivered'), text: message };
  }
  if (status === 0) return { icon: WifiOff, title: t('errors.offline'), text: t('errors.offlineHint') };
  if (status === 404) return { icon: SearchX, title: t('errors.missing'), text: t('errors.missingHint') };
  if (status === 429) return { icon: Hourglass, title: t('errors.limit'), text: t('errors.laterHint') };
  return { icon: CircleAlert, title: t('errors.unknown'), text: t('errors.laterHint') };
}
