import { type CuratedList, type ListSharing, MAX_LIST_NAME_LENGTH, type NewList } from '@anaquel/contracts';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { SaveForm } from './save-form';

const SHARINGS: ListSharing[] = ['private', 'link', 'library'];

interface ListFormProps {
  /** Without one, the form starts a list. */
  list?: CuratedList;
  save: (values: NewList) => Promise<unknown>;
  onDone: () => void;
}

/** A list's name, and who sees it. */
export function ListForm({ list, save, onDone }: ListFormProps): ReactNode {
  const { t } = useTranslation('curated');
  const [name, setName] = useState(list?.name ?? '');
  const [sharing, setSharing] = useState(list?.sharing ?? 'private');
  return (
    <SaveForm save={() => save({ name, sharing })} onDone={onDone}>
      <label>
        {t('name')}
        <input
          type="text"
          dir="auto"
          required
          pattern=".*\S.*"
          maxLength={MAX_LIST_NAME_LENGTH}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      {list?.kind !== 'group' && (
        <fieldset>
          <legend>{t('sharing.title')}</legend>
          {SHARINGS.map((value) => (
            <label key={value} className="list-choice">
              <input
                type="radio"
                name="sharing"
                checked={value === sharing}
                onChange={() => setSharing(value)}
              />
              {t(`sharing.${value}`)}
            </label>
          ))}
          <p className="muted">{t('sharing.hint')}</p>
        </fieldset>
      )}
    </SaveForm>
  );
}
