import {
  type BookDetail,
  type BookEdits,
  MAX_COVER_BYTES,
  MAX_NAME_LENGTH,
  MAX_TITLE_LENGTH,
} from '@anaquel/contracts';
import { formatSize, languageName, LOCALES } from '@anaquel/i18n';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { filtersQuery } from '../../api/catalog';
import { api, ApiError, statusOf } from '../../api/client';
import { refreshEverything } from '../../api/query-client';
import { useMe } from '../../api/session';
import { upload } from '../../api/upload';
import { Button } from '../../ui/button';
import { ErrorNotice } from '../../ui/error-state';
import { Notice } from '../../ui/notice';
import { toast } from '../../ui/toast';
import { forgetUpload } from './uploads';

type Draft = Record<'title' | 'authors' | 'series' | 'number' | 'tags' | 'language', string>;
type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function draftOf({ title, authors, series, tags, language }: BookDetail): Draft {
  return {
    title,
    authors: authors.map(({ name }) => name).join('\n'),
    series: series?.name ?? '',
    number: String(series?.index ?? ''),
    tags: tags.join('\n'),
    language: language ?? '',
  };
}

function rowsFor(text: string): number {
  return Math.min(text.split('\n').length + 1, 8);
}

/** Only what was changed, so that somebody else's edit of another field stays. */
function editsBetween(before: Draft, draft: Draft): BookEdits {
  const changed = (field: keyof Draft): boolean => draft[field] !== before[field];
  const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim());
  const { title, authors, series, number, tags, language } = draft;
  const index = number ? Number(number) : null;
  return {
    ...(changed('title') && { title }),
    ...(changed('authors') && { authors: linesOf(authors) }),
    ...((changed('series') || changed('number')) && {
      series: series.trim() ? { name: series, index } : null,
    }),
    ...(changed('tags') && { tags: linesOf(tags) }),
    ...(changed('language') && { language: language || null }),
  };
}

export function EditForm({ book, onSaved }: { book: BookDetail; onSaved: () => void }): ReactNode {
  const { t, i18n } = useTranslation(['inbox', 'app']);
  const { role } = useMe();
  const { data: filters } = useQuery(filtersQuery);
  const [before] = useState(draftOf(book));
  const [draft, setDraft] = useState(before);
  const [cover, setCover] = useState<File>();
  const { id } = book;

  const save = useMutation({
    async mutationFn() {
      if (cover && cover.size > MAX_COVER_BYTES) throw new ApiError(422, 'too-large');
      const body = editsBetween(before, draft);
      const covered = cover && (await upload('PUT /inbox/:id/cover', { id }, cover));
      const last = Object.keys(body).length > 0 ? await api('PATCH /inbox/:id', { id, body }) : covered;
      if (last?.pending) toast(t('later'));
      if (body.title) forgetUpload(id);
      await refreshEverything();
    },
    onSuccess: onSaved,
  });
  const bind = (field: keyof Draft): { value: string; onChange: (event: ChangeEvent<Field>) => void } => ({
    value: draft[field],
    onChange: ({ target }) => setDraft({ ...draft, [field]: target.value }),
  });
  const languages = [...new Set([...book.languages, ...(filters?.languages ?? []), ...LOCALES])]
    .map((tag) => ({ tag, name: languageName(tag, i18n.language) }))
    .sort((a, b) => a.name.localeCompare(b.name, i18n.language));

  return (
    <form
      className="form edit-book"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate();
      }}
    >
      <label>
        {t('edit.title')}
        <input {...bind('title')} dir="auto" required pattern=".*\S.*" maxLength={MAX_TITLE_LENGTH} />
      </label>
      <label>
        {t('edit.authors')}
        <textarea {...bind('authors')} dir="auto" rows={rowsFor(draft.authors)} />
      </label>
      <div className="pair">
        <label>
          {t('edit.series')}
          <input {...bind('series')} dir="auto" maxLength={MAX_NAME_LENGTH} />
        </label>
        <label>
          {t('edit.number')}
          <input {...bind('number')} type="number" min={0} max={1e9} step="any" disabled={!draft.series} />
        </label>
      </div>
      <label>
        {t('edit.tags')}
        <textarea {...bind('tags')} dir="auto" rows={rowsFor(draft.tags)} disabled={role !== 'admin'} />
        <small className="muted">{t('edit.tagsHint')}</small>
      </label>
      <label>
        {t('app:facts.language')}
        <select {...bind('language')}>
          <option value="">—</option>
          {languages.map(({ tag, name }) => (
            <option key={tag} value={tag}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label>
        {t('edit.cover')}
        <input type="file" accept="image/*" onChange={({ target }) => setCover(target.files?.[0])} />
      </label>
      {statusOf(save.error) === 422 ? (
        <Notice title={t('edit.badCover', { size: formatSize(MAX_COVER_BYTES, i18n.language) })} />
      ) : statusOf(save.error) === 400 ? (
        <Notice title={t('edit.tooLong')} />
      ) : (
        save.error && <ErrorNotice error={save.error} />
      )}
      <Button look="filled" type="submit" busy={save.isPending}>
        {t('edit.save')}
      </Button>
    </form>
  );
}
