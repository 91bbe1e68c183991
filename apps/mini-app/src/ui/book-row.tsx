import type { BookItem } from '@anaquel/contracts';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { BookLink } from './book-link';
import { Cover } from './cover';
import { Highlight, Marked } from './highlight';
import { authorLine } from './wording';

interface BookRowProps {
  book: BookItem;
  /** Words to mark. */
  query?: string;
  /** Replaces the line of facts. */
  note?: string;
  action?: ReactNode;
}

function Facts({ book: { series, year, formats }, query }: BookRowProps): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {series && (
        <bdi className="book-row-series">
          <Highlight text={series.name} query={query} />
        </bdi>
      )}
      {typeof series?.index === 'number' && <span>{t('book.number', { number: series.index })}</span>}
      {year !== null && !series && <span>{year}</span>}
      {formats.slice(0, series ? 1 : 3).map(({ format }) => (
        <span key={format} className="badge">
          {format.toUpperCase()}
        </span>
      ))}
    </>
  );
}

export const BookRow = memo(function BookRow({ book, query, note, action }: BookRowProps): ReactNode {
  return (
    <>
      <BookLink book={book} className="book-row">
        <Cover book={book} size="small" />
        <span className="book-row-text">
          <strong dir="auto">
            <Highlight text={book.title} query={query} />
          </strong>
          <span className="book-row-authors" dir="auto">
            <Highlight text={authorLine(book)} query={query} />
          </span>
          {book.snippet ? (
            <span className="book-row-snippet" dir="auto">
              <Marked {...book.snippet} />
            </span>
          ) : (
            <span className="book-row-facts">{note ?? <Facts book={book} query={query} />}</span>
          )}
        </span>
      </BookLink>
      {action}
    </>
  );
});
