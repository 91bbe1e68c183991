import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { usePages } from '../../api/use-pages';
import { Button } from '../../ui/button';
import { NAME_ICONS } from '../../ui/name-row';

interface SubdivisionsProps {
  kind: 'series' | 'tags';
  within: { author: string } | { parent: string };
}

/** An author's series, or the tags below a tag, in one row. The largest come first. */
export function Subdivisions({ kind, within }: SubdivisionsProps): ReactNode {
  const { t } = useTranslation();
  const { data, hasNextPage, fetchNextPage } = usePages(`GET /${kind}`, { ...within, sort: 'books' });
  const all = data?.pages.flatMap(({ items }) => items) ?? [];
  // One story in a publisher's anthology is not a series of the author's.
  const names = all.filter(({ books }) => kind === 'tags' || books > 1);
  const Icon = NAME_ICONS[kind];
  if (names.length === 0) return null;
  return (
    <nav className="subdivisions" aria-label={t(`browse.${kind}`)}>
      {names.map(({ id, name, label, books }) => (
        <Link key={id} href={`/${kind}/${id}`}>
          <Icon />
          <strong dir="auto">{label ?? name}</strong>
          <span className="muted">{t('common.books', { count: books })}</span>
        </Link>
      ))}
      {hasNextPage && names.length === all.length && (
        <Button look="plain" onClick={() => void fetchNextPage()}>
          {t('common.showAll')}
        </Button>
      )}
    </nav>
  );
}
