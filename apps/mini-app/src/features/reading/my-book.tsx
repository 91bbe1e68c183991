import { READING_STATUSES } from '@anaquel/contracts';
import { formatPercent } from '@anaquel/i18n';
import { useQuery } from '@tanstack/react-query';
import { Highlighter } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { resource } from '../../api/query-client';
import { SheetRow } from '../../ui/sheet-row';
import { DateField } from './date-field';
import { NextInSeries } from './next-in-series';
import { NotesActions } from './notes-actions';
import { StarPicker } from './star-picker';
import { useReading } from './use-reading';

function Notes({ bookId }: { bookId: string }): ReactNode {
  const { t, i18n } = useTranslation('reading');
  const marks = useQuery(resource('GET /books/:id/marks', { id: bookId })).data?.items ?? [];
  if (marks.length === 0) return null;
  return (
    <div className="group">
      <SheetRow
        icon={Highlighter}
        title={t('notes.title')}
        value={marks.length.toLocaleString(i18n.language)}
      >
        {() => (
          <>
            <NotesActions bookId={bookId} />
            <ul className="notes">
              {marks.map(({ id, kind, chapter, progress, text, note }) => (
                <li key={id}>
                  <p className="muted">
                    <bdi>{chapter || t(`notes.${kind}`)}</bdi> · {formatPercent(progress, i18n.language)}
                  </p>
                  {text && <blockquote dir="auto">{text}</blockquote>}
                  {note && <p dir="auto">{note}</p>}
                </li>
              ))}
            </ul>
          </>
        )}
      </SheetRow>
    </div>
  );
}

/** The reader's own part of a book's page: its shelf, dates, rating and notes. Needs the `reading` catalogue. */
export function MyBook({ bookId }: { bookId: string }): ReactNode {
  const { t, i18n } = useTranslation('reading');
  const [reading, change] = useReading(bookId);
  const status = reading?.status;
  const dates = { reading: ['startedAt'], read: ['startedAt', 'finishedAt'], want: [] } as const;

  return (
    <div className="my-book">
      <div className="tabs" role="group" aria-label={t('shelfAndRating')}>
        {READING_STATUSES.map((shelf) => (
          <button
            key={shelf}
            type="button"
            aria-pressed={shelf === status}
            onClick={() => change({ status: shelf === status ? null : shelf })}
          >
            {t(`shelves.${shelf}`)}
          </button>
        ))}
      </div>
      {status === 'reading' && reading!.progress > 0 && (
        <label className="reading-progress">
          <progress value={reading!.progress} />
          {t('progress', { percent: formatPercent(reading!.progress, i18n.language) })}
        </label>
      )}
      {status &&
        dates[status].map((date) => (
          <DateField
            key={date}
            label={t(`dates.${date}`)}
            value={reading[date]}
            onChange={(moment) => change({ [date]: moment })}
          />
        ))}
      {reading && (status === 'reading' || status === 'read' || reading.stars !== null) && (
        <StarPicker value={reading.stars} onChange={(stars) => change({ stars })} />
      )}
      {reading?.members && (
        <p>{t('rating.members', { stars: reading.members.stars, count: reading.members.ratings })}</p>
      )}
      <Notes bookId={bookId} />
      {reading?.nextInSeries && <NextInSeries book={reading.nextInSeries} />}
    </div>
  );
}
