import type { BookItem } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Layers } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { openedBooks } from '../../api/catalog';
import { statusOf } from '../../api/client';
import { resource } from '../../api/query-client';
import { Cover } from '../../ui/cover';
import { BackButton, PageTitle } from '../../ui/page';
import { PendingPage } from '../../ui/pending-page';
import { Rating } from '../../ui/rating';
import { Spinner } from '../../ui/spinner';
import { volumeName } from '../../ui/wording';
import { MyBook } from '../reading/my-book';
import { BookActions } from './book-actions';
import { BookDetails } from './book-details';
import { Editions } from './editions';
import { AuthorShelf, SeriesShelf, SimilarShelf } from './related-books';

const SHOWN_AUTHORS = 4;

/** Old catalogues have titles that run to a paragraph; these are set in smaller type. */
function lengthOf(title: string): 'short' | 'long' | 'paragraph' {
  if (title.length > 160) return 'paragraph';
  return title.length > 70 ? 'long' : 'short';
}

function Byline({ book }: { book: BookItem }): ReactNode {
  const { authors, series, rating } = book;
  const { t, i18n } = useTranslation();
  const [shown, setShown] = useState(SHOWN_AUTHORS);
  return (
    <>
      <p className="book-authors">
        {authors.slice(0, shown).map(({ id, name }, index) => (
          <Fragment key={id}>
            {index > 0 && ', '}
            <Link href={`/authors/${id}`} dir="auto">
              {name}
            </Link>
          </Fragment>
        ))}{' '}
        {authors.length > shown && (
          <button type="button" aria-label={t('common.showAll')} onClick={() => setShown(Infinity)}>
            +{(authors.length - shown).toLocaleString(i18n.language)}
          </button>
        )}
      </p>
      {series && (
        <Link href={`/series/${series.id}`} className="book-series">
          <Layers />
          <span>
            <bdi>{series.name}</bdi>
            {series.index !== null && ` · ${volumeName(book, t)}`}
          </span>
          <ChevronRight className="directional" />
        </Link>
      )}
      {rating && <Rating rating={rating} look="stars" />}
    </>
  );
}

export function BookPage({ id }: { id: string }): ReactNode {
  const { data: detail, error, refetch } = useQuery(resource('GET /books/:id', { id }));
  const book = detail ?? openedBooks.get(id);

  if (!book || (error && !detail) || statusOf(error) === 404)
    return <PendingPage error={error} retry={refetch} />;
  return (
    <>
      <BackButton />
      <article className="book">
        <div className="book-cover">
          <span className="book-glow">
            <Cover book={book} size="small" />
          </span>
          <Cover book={book} size="large" />
        </div>
        <header data-title={lengthOf(book.title)}>
          <PageTitle>{book.title}</PageTitle>
          <Byline book={book} />
        </header>
        <BookActions book={book} />
        <MyBook bookId={book.id} />
        {detail ? <BookDetails book={detail} /> : <Spinner page />}
      </article>
      {detail && (
        <>
          {detail.series && <SeriesShelf book={detail} series={detail.series} />}
          <Editions book={detail} />
          {detail.authors[0] && <AuthorShelf book={detail} author={detail.authors[0]} />}
          <SimilarShelf id={detail.id} />
        </>
      )}
    </>
  );
}
