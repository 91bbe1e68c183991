import type { NameCount } from '@anaquel/contracts';
import { Layers, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { Avatar } from './avatar';
import { Highlight } from './highlight';

/** As the pages' addresses spell them. */
export type NameKind = 'authors' | 'series' | 'tags';

export const NAME_ICONS = { authors: undefined, series: Layers, tags: Tag };

interface NameRowProps {
  kind: NameKind;
  named: NameCount;
  /** Words to mark. */
  query?: string;
}

/** Leads to the books of an author, a series or a tag. */
export function NameRow({ kind, named, query }: NameRowProps): ReactNode {
  const { t } = useTranslation();
  const { id, name, sortName, label, by, parent, books } = named;
  const note = by ?? parent?.name;
  return (
    <Link className="name-row" href={`/${kind}/${id}`}>
      <Avatar name={name} icon={NAME_ICONS[kind]} />
      <span className="name-row-text">
        <strong dir="auto">
          <Highlight text={sortName ?? label ?? name} query={query} />
        </strong>
        {note && <bdi>{note}</bdi>}
      </span>
      <span className="muted">{t('common.books', { count: books })}</span>
    </Link>
  );
}
