import type { Follow } from '@anaquel/contracts';
import { Bell, BellOff, BellRing, Layers, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { withQuery } from '../../api/client';
import { usePages } from '../../api/use-pages';
import { Avatar } from '../../ui/avatar';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { PagedList } from '../../ui/paged-list';
import { useFollowToggle } from './use-follow';

const ICONS = { author: undefined, series: Layers, search: Search };

function FollowRow({ follow }: { follow: Follow }): ReactNode {
  const { t } = useTranslation();
  const toggle = useFollowToggle();
  const { kind, target, name } = follow;
  const pages = {
    author: `/authors/${target}`,
    series: `/series/${target}`,
    search: withQuery('/search', { q: name }),
  };
  return (
    <>
      <Link className="name-row" href={pages[kind]}>
        <Avatar name={name} icon={follow.isWish ? BellRing : ICONS[kind]} />
        <strong dir="auto">{name}</strong>
      </Link>
      <Button
        look="round"
        icon={BellOff}
        busy={toggle.isPending}
        aria-label={t('follows.stop', { name })}
        onClick={() => toggle.mutate(follow)}
      />
    </>
  );
}

export function Following(): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('GET /follows');
  const empty = <EmptyState icon={Bell} title={t('follows.noneTitle')} text={t('follows.none')} />;
  return (
    <PagedList label={t('follows.following')} kind="names" pages={pages} empty={empty}>
      {(follow) => <FollowRow key={follow.id} follow={follow} />}
    </PagedList>
  );
}
