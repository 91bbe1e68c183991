import type { MAX_DAILY_QUOTA, Scope } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { NumberField } from '../parts/fields';
import { dotted, useWords, type Words } from '../parts/words';

// The values in contracts would bundle zod with them; their types keep these equal.
const MAX_QUOTA: typeof MAX_DAILY_QUOTA = 10_000;
export const EVERY_BOOK: Scope = { libraries: null, allowedTags: null, barredTags: [] };

export function limitsBooks({ libraries, allowedTags, barredTags, onHold }: Scope): boolean {
  return Boolean(libraries ?? allowedTags ?? onHold) || barredTags.length > 0;
}

/** The limits of a reader, an invite or a group, in a line. It is empty when there are none. */
export function limitsLine({ t }: Words, limits: { scope: Scope | null; dailyQuota: number | null }): string {
  const { scope, dailyQuota } = limits;
  return dotted(
    dailyQuota !== null && t('people.quota', { count: dailyQuota }),
    scope && limitsBooks(scope) && t(scope.onHold ? 'scope.onHold' : 'scope.limited'),
  );
}

interface QuotaFieldProps {
  value: number | null;
  /** Whether an empty field leaves the limit to a group. */
  inherited?: boolean;
  onChange: (value: number | null) => void;
}

export function QuotaField({ inherited, ...field }: QuotaFieldProps): ReactNode {
  const { t } = useWords();
  const none = t(inherited ? 'people.asGroup' : 'people.noLimit');
  return <NumberField {...field} label={t('people.booksADay')} min={1} max={MAX_QUOTA} none={none} />;
}
