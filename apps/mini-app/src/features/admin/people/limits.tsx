import { isRestricted, type Limits, MAX_DAILY_QUOTA } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { resource } from '../../../api/query-client';
import { NumberField } from '../parts/fields';
import { dotted, useWords } from '../parts/words';

/** The limits of a reader, an invite or a group, as lines of an `Entry`. It is empty when there are none. */
export function LimitLines({ limits: { scope, dailyQuota } }: { limits: Limits }): ReactNode {
  const { t } = useWords();
  const served = useQuery({ ...resource('GET /admin/status'), enabled: scope.libraries !== null }).data
    ?.libraries;
  const libraries = served && scope.libraries?.map((id) => served.find((one) => one.id === id)?.name ?? id);
  const listed = (names: string[]): { names: string } => ({ names: names.join(', ') || '—' });
  return [
    dotted(
      dailyQuota !== null && t('people.quota', { count: dailyQuota }),
      isRestricted(scope) && t(scope.onHold ? 'scope.onHold' : 'scope.limited'),
    ),
    libraries && t('access:scope.libraries', listed(libraries)),
    scope.allowedTags && t('access:scope.allowedTags', listed(scope.allowedTags)),
    scope.barredTags.length > 0 && t('access:scope.barredTags', listed(scope.barredTags)),
  ].map((line) => line && <div key={line}>{line}</div>);
}

interface QuotaFieldProps {
  value: number | null;
  /** What an empty field leaves in force. */
  groupQuota?: number | null;
  onChange: (value: number | null) => void;
}

export function QuotaField({ groupQuota, ...field }: QuotaFieldProps): ReactNode {
  const { t, number } = useWords();
  const none = groupQuota ? number(groupQuota) : t('people.noLimit');
  return <NumberField {...field} label={t('people.booksADay')} min={1} max={MAX_DAILY_QUOTA} none={none} />;
}
