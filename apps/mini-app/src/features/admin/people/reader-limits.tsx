import { type Approval, isRestricted, type ReaderDetails, WHOLE_CATALOG } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/button';
import { Toggle } from '../parts/fields';
import { useWords } from '../parts/words';
import { QuotaField } from './limits';
import { ScopeEditor } from './scope-editor';

interface ReaderLimitsProps {
  /** With the changes made so far. */
  reader: ReaderDetails;
  onChange: (changes: Approval) => void;
}

/** The fields of a person's limits. They show what is in force, so an edit starts from their group's. */
export function ReaderLimits({ reader, onChange }: ReaderLimitsProps): ReactNode {
  const { t } = useWords();
  const { scope, dailyQuota, mayAddBooks, groupLimits: group } = reader;
  return (
    <>
      {group && <p className="note">{t('people.groupLimits', { title: group.title })}</p>}
      <div className="group">
        <QuotaField
          value={dailyQuota}
          groupQuota={group?.dailyQuota}
          onChange={(value) => onChange({ dailyQuota: value })}
        />
        <Toggle
          label={t('access:reader.mayAddBooks')}
          value={mayAddBooks}
          onChange={(value) => onChange({ mayAddBooks: value })}
        />
      </div>
      <ScopeEditor
        scope={scope ?? group?.scope ?? WHOLE_CATALOG}
        onChange={(next) => onChange({ scope: group || isRestricted(next) ? next : null })}
      />
      {group && scope && (
        <div className="actions">
          <Button onClick={() => onChange({ scope: null })}>{t('access:asGroup')}</Button>
        </div>
      )}
    </>
  );
}
