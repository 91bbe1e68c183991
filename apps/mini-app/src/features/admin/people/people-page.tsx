import type { ReactNode } from 'react';
import { useAddressState } from '../../../ui/use-address-state';
import { ChipChoice } from '../parts/fields';
import { useWords } from '../parts/words';
import { Groups } from './groups';
import { Invites } from './invites';
import { Readers } from './readers';
import { Requests } from './requests';

const LISTS = [
  { value: 'readers', name: 'access:lists.readers', View: Readers },
  { value: 'requests', name: 'people.requests', View: Requests },
  { value: 'invites', name: 'access:lists.invites', View: Invites },
  { value: 'groups', name: 'access:lists.groups', View: Groups },
] as const;

export function PeoplePage(): ReactNode {
  const { t } = useWords();
  const [{ list }, change] = useAddressState('/admin/people', ['list']);
  const shown = LISTS.find(({ value }) => value === list) ?? LISTS[0];
  return (
    <div className="stack column">
      <ChipChoice
        label={t('show')}
        value={shown.value}
        choices={LISTS.map(({ value, name }) => ({ value, text: t(name) }))}
        onChange={(value) => change({ list: value })}
      />
      <shown.View />
    </div>
  );
}
