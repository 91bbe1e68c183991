import { ALL_LANGUAGES } from '@anaquel/contracts';
import { languageName } from '@anaquel/i18n';
import { useQuery } from '@tanstack/react-query';
import { ArrowDownUp, ChevronDown, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { filtersQuery, tagsQuery } from '../../api/catalog';
import { useMe } from '../../api/session';
import { ErrorNotice } from '../../ui/error-state';
import { SearchField } from '../../ui/search-field';
import { type Choice, Select } from '../../ui/select';
import { Sheet } from '../../ui/sheet';
import { formatChoices, languageNames } from '../../ui/wording';
import type { SearchProps } from './search-state';

const SORTS = ['best', 'newest', 'title', 'year', 'random'] as const;

function TagPicker({ onPick }: { onPick: (tag: string) => void }): ReactNode {
  const { t } = useTranslation();
  const [q, setQ] = useState('');
  const { data, error } = useQuery(tagsQuery(q.trim(), 40));
  return (
    <div className="tag-picker">
      <SearchField label={t('browse.filter')} value={q} onChange={setQ} />
      {error && <ErrorNotice error={error} />}
      {data?.items.length === 0 && <p className="muted">{t('search.nothing')}</p>}
      <div className="chips wrapped">
        {data?.items.map(({ id, name }) => (
          <button key={id} type="button" className="chip" onClick={() => onPick(name)}>
            <span dir="auto">{name}</span>
          </button>
        ))}
      </div>
    </div>
  );
}

interface FilterChipsProps extends SearchProps {
  /** The list's order until another is chosen. A series has no other. */
  order: 'relevance' | 'best' | 'series';
  withTags: boolean;
  keptToLanguages: boolean | undefined;
}

export function FilterChips({
  search,
  change,
  order,
  withTags,
  keptToLanguages,
}: FilterChipsProps): ReactNode {
  const { readingLanguages } = useMe();
  const { t, i18n } = useTranslation();
  const locale = i18n.language;
  const { data: filters } = useQuery(filtersQuery);
  const [pickingTag, setPickingTag] = useState(false);
  const choices: Record<'language' | 'format' | 'library', Choice[]> = useMemo(
    () => ({
      language: (filters?.languages ?? []).map((value) => ({ value, text: languageName(value, locale) })),
      format: formatChoices(filters?.formats),
      library: (filters?.libraries ?? []).map(({ id, name }) => ({ value: id, text: name })),
    }),
    [filters, locale],
  );
  const canLiftLanguages = keptToLanguages || search.language === ALL_LANGUAGES;

  function pickTag(tag: string): void {
    setPickingTag(false);
    change({ tag });
  }
  return (
    <div className="chips">
      {order !== 'series' && (
        <Select
          look="chip"
          icon={ArrowDownUp}
          label={t('search.sort')}
          none={t(`search.sorts.${order}`)}
          showsNone={order === 'best'}
          choices={SORTS.filter((value) => value !== order).map((value) => ({
            value,
            text: t(`search.sorts.${value}`),
          }))}
          value={search.sort}
          onChange={(sort) => change({ sort })}
        />
      )}
      {(choices.language.length > 1 || search.language) && (
        <Select
          look="chip"
          label={t('facts.language')}
          none={canLiftLanguages ? languageNames(readingLanguages, locale) : t('search.any')}
          showsNone={keptToLanguages}
          choices={[
            ...(canLiftLanguages ? [{ value: ALL_LANGUAGES, text: t('search.any') }] : []),
            ...choices.language,
          ]}
          value={search.language}
          onChange={(language) => change({ language })}
        />
      )}
      {withTags && (
        <button
          type="button"
          className="chip"
          data-active={Boolean(search.tag)}
          aria-label={search.tag && t('search.removeTag', { tag: search.tag })}
          onClick={() => (search.tag ? pickTag('') : setPickingTag(true))}
        >
          <span dir="auto">{search.tag || t('facts.tag')}</span>
          {search.tag ? <X /> : <ChevronDown />}
        </button>
      )}
      {(['format', 'library'] as const).map(
        (name) =>
          (choices[name].length > 1 || search[name]) && (
            <Select
              key={name}
              look="chip"
              label={t(`facts.${name}`)}
              none={t('search.any')}
              choices={choices[name]}
              value={search[name]}
              onChange={(value) => change({ [name]: value })}
            />
          ),
      )}
      {pickingTag && (
        <Sheet title={t('browse.tags')} onClose={() => setPickingTag(false)}>
          <TagPicker onPick={pickTag} />
        </Sheet>
      )}
    </div>
  );
}
