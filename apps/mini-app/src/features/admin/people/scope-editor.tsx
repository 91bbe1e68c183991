import type { Scope } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { tagsQuery } from '../../../api/catalog';
import { resource } from '../../../api/query-client';
import { Button } from '../../../ui/button';
import { Notice } from '../../../ui/notice';
import { Failure } from '../parts/failure';
import { Toggle } from '../parts/fields';
import { useWords } from '../parts/words';

interface TagsProps {
  label: string;
  tags: string[];
  onChange: (tags: string[]) => void;
}

/** Tags are picked, never typed in full: a misspelt bar would hide nothing. */
function Tags({ label, tags, onChange }: TagsProps): ReactNode {
  const { t } = useWords();
  const [text, setText] = useState('');
  const q = text.trim();
  const { data, error } = useQuery({ ...tagsQuery(q, 8), enabled: q !== '' });
  const offered = q ? data?.items.map(({ name }) => name).filter((name) => !tags.includes(name)) : undefined;
  function add(tag: string): void {
    onChange([...tags, tag]);
    setText('');
  }
  return (
    <div className="tags" role="group" aria-label={label}>
      <label>
        {label}
        <input
          type="search"
          autoComplete="off"
          maxLength={200}
          placeholder={t('scope.findTag')}
          value={text}
          // Saving with a tag typed but not picked would leave out a limit that the admin believes is set.
          ref={(input) => input?.setCustomValidity(q ? t('scope.pickTag') : '')}
          onChange={({ target }) => setText(target.value)}
        />
      </label>
      {error && <Failure error={error} />}
      {offered?.length === 0 && <p className="note">{t('app:search.nothing')}</p>}
      <div className="chips wrapped">
        {tags.map((tag) => (
          <button
            key={tag}
            type="button"
            className="chip"
            data-active
            aria-label={t('app:search.removeTag', { tag })}
            onClick={() => onChange(tags.filter((other) => other !== tag))}
          >
            <span dir="auto">{tag}</span>
            <X />
          </button>
        ))}
        {offered?.map((tag) => (
          <button key={tag} type="button" className="chip" onClick={() => add(tag)}>
            <Plus />
            <span dir="auto">{tag}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

interface ScopeProps {
  scope: Scope;
  onChange: (scope: Scope) => void;
}

function Libraries({ scope, onChange }: ScopeProps): ReactNode {
  const { t } = useWords();
  const served = useQuery(resource('GET /admin/status')).data?.libraries ?? [];
  const chosen = scope.libraries;
  const choose = (libraries: string[] | null): void => onChange({ ...scope, libraries });
  if (served.length < 2 && !chosen) return null;
  return (
    <>
      <Toggle
        label={t('scope.everyLibrary')}
        value={!chosen}
        onChange={(every) => choose(every ? null : served.map(({ id }) => id))}
      />
      {chosen &&
        served.map(({ id, name }) => (
          <Toggle
            key={id}
            label={name}
            value={chosen.includes(id)}
            onChange={(on) => choose(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
          />
        ))}
    </>
  );
}

export function ScopeEditor({ scope, onChange }: ScopeProps): ReactNode {
  const { t } = useWords();
  return (
    <>
      <h3>{t('access:scope.button')}</h3>
      {scope.onHold && (
        <Notice title={t('access:scope.onHold')}>
          <Button onClick={() => onChange({ ...scope, onHold: undefined })}>
            {t('access:scope.resume')}
          </Button>
        </Notice>
      )}
      {scope.allowedTags?.length === 0 && (
        <Notice title={t('scope.noTagAllowed')}>
          <Button onClick={() => onChange({ ...scope, allowedTags: null })}>
            {t('scope.allowEveryTag')}
          </Button>
        </Notice>
      )}
      <div className="group">
        <Libraries scope={scope} onChange={onChange} />
        <Tags
          label={t('scope.allowedTags')}
          tags={scope.allowedTags ?? []}
          onChange={(tags) => onChange({ ...scope, allowedTags: tags.length > 0 ? tags : null })}
        />
        <Tags
          label={t('scope.barredTags')}
          tags={scope.barredTags}
          onChange={(barredTags) => onChange({ ...scope, barredTags })}
        />
      </div>
    </>
  );
}
