import type { BookItem } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { resource } from '../../api/query-client';
import { CoverShelf } from '../../ui/cover-shelf';
import { Section } from '../../ui/page';
import { SendSeries } from '../delivery/send-series';

const SHELF_LENGTH = 40;

function useBooksOf(filter: 'series' | 'author', id: string | undefined): BookItem[] | undefined {
  const books = resource('GET /books', { [filter]: id, limit: SHELF_LENGTH });
  return useQuery({ ...books, enabled: id !== undefined }).data?.items;
}

export function RelatedBooks({ book: { id, series, authors } }: { book: BookItem }): ReactNode {
  const { t } = useTranslation();
  const [author] = authors;
  const inSeries = useBooksOf('series', series?.id);
  const byAuthor = useBooksOf('author', author?.id);
  const others = useMemo(
    () => byAuthor?.filter((other) => other.id !== id && !(series && other.series?.id === series.id)),
    [byAuthor, id, series],
  );

  function place(book: BookItem): string {
    const number = book.series?.index;
    return typeof number === 'number' ? t('book.number', { number }) : '';
  }
  return (
    <>
      {series && inSeries && inSeries.length > 1 && (
        <Section title={series.name} href={`/series/${series.id}`}>
          <CoverShelf books={inSeries} currentId={id} caption={place} />
          <SendSeries seriesId={series.id} />
        </Section>
      )}
      {author && others && others.length > 0 && (
        <Section title={t('book.moreBy', { author: author.name })} href={`/authors/${author.id}`}>
          <CoverShelf books={others} caption={({ year }) => String(year ?? '')} />
        </Section>
      )}
    </>
  );
}
