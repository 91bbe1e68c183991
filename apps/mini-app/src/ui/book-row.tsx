import type { BookItem } from '@anaquel/contracts';
import { memo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { BookLink } from './book-link';
import { Cover } from './cover';
import { Highlight, Marked } from './highlight';
import { Rating } from './rating';
import { authorLine, volumeName } from './wording';

interface BookRowProps {
  book: BookItem;
  /** Words to mark. */
  query?: string;
  /** Replaces the line of facts. */
  note?: string;
  action?: ReactNode;
}

function Facts({ book, query }: BookRowProps): ReactNode {
  const { t } = useTranslation();
  const { rating, series, formats, editions = 1 } = book;
  const volume = volumeName(book, t);
  const badges =
    editions > 1
      ? [t('book.editions', { count: editions })]
      : formats.slice(0, series ? 1 : 3).map(({ format }) => format.toUpperCase());
  return (
    <>
      {rating && <Rating rating={rating} look="number" />}
      {series && (
        <bdi className="book-row-series">
          <Highlight text={series.name} query={query} />
        </bdi>
      )}
      {volume && <span className="after-dot">{volume}</span>}
      {badges.map((text) => (
        <span key={text} className="badge" data-editions={editions > 1}>
          {text}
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
          <span className="book-row-byline">
            {book.authors.length > 0 && (
              <bdi className="book-row-authors">
                <Highlight text={authorLine(book)} query={query} />
              </bdi>
            )}
            {book.year !== null && <span className="after-dot muted">{book.year}</span>}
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
