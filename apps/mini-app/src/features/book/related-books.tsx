import { ALL_LANGUAGES, type BookItem } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { resource } from '../../api/query-client';
import { CoverShelf } from '../../ui/cover-shelf';
import { Section } from '../../ui/page';
import { volumeName } from '../../ui/wording';
import { SendSeries } from '../delivery/send-series';

const SHELF_LENGTH = 20;
const VOLUMES_SHOWN = 60;
const VOLUMES_BEFORE = 15;

/** The volumes around this one, in its language, each once. */
export function SeriesShelf({
  book,
  series,
}: {
  book: BookItem;
  series: NonNullable<BookItem['series']>;
}): ReactNode {
  const { t } = useTranslation();
  const from = series.index !== null && series.index > VOLUMES_BEFORE ? series.index - VOLUMES_BEFORE : null;
  const { data } = useQuery(
    resource('GET /books', { series: series.id, language: ALL_LANGUAGES, from, limit: VOLUMES_SHOWN }),
  );
  const volumes = useMemo(() => {
    const byVolume = new Map<string, BookItem>();
    for (const other of data?.items ?? []) {
      const key = `${other.series?.index} ${other.title}`;
      const isTranslation = other.language && book.language && other.language !== book.language;
      if (other.id === book.id || !(isTranslation || byVolume.has(key))) byVolume.set(key, other);
    }
    return [...byVolume.values()];
  }, [data, book.id, book.language]);

  if (volumes.length < 2) return null;
  return (
    <Section title={series.name} href={`/series/${series.id}`}>
      <CoverShelf books={volumes} currentId={book.id} caption={(volume) => volumeName(volume, t)} />
      <SendSeries seriesId={series.id} />
    </Section>
  );
}

export function AuthorShelf({
  book,
  author,
}: {
  book: BookItem;
  author: BookItem['authors'][number];
}): ReactNode {
  const { t } = useTranslation();
  const { data } = useQuery(
    resource('GET /books', { author: author.id, sort: 'best', group: 'works', limit: SHELF_LENGTH }),
  );
  const { id, title, series } = book;
  const others = useMemo(
    () =>
      data?.items.filter(
        (other) => other.id !== id && other.title !== title && !(series && other.series?.id === series.id),
      ),
    [data, id, title, series],
  );

  if (!others?.length) return null;
  return (
    <Section title={t('book.moreBy', { author: author.name })} href={`/authors/${author.id}`}>
      <CoverShelf books={others} caption={({ year }) => String(year ?? '')} />
    </Section>
  );
}

export function SimilarShelf({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const similar = useQuery(resource('GET /books/:id/similar', { id, limit: SHELF_LENGTH })).data?.items;
  if (!similar?.length) return null;
  return (
    <Section title={t('book.similar')}>
      <CoverShelf books={similar} />
    </Section>
  );
}
