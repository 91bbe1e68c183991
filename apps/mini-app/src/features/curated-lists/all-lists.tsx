import type { CuratedList } from '@anaquel/contracts';
import { ListOrdered, Plus, Trophy, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'wouter';
import { api } from '../../api/client';
import { usePages } from '../../api/use-pages';
import { Avatar } from '../../ui/avatar';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { PagedList } from '../../ui/paged-list';
import { Sheet } from '../../ui/sheet';
import { ListForm } from './list-form';

const ICONS = { reader: ListOrdered, group: Users, monthly: Trophy };

/** Whose list it is or, on the reader's own, who sees it. */
export function Byline({ list: { kind, by, sharing } }: { list: CuratedList }): ReactNode {
  const { t } = useTranslation(['curated', 'app']);
  if (by === null) return <bdi>{t(`sharing.${sharing}`)}</bdi>;
  return <bdi>{kind === 'reader' ? by && t('by', { name: by }) : by}</bdi>;
}

export function AllLists(): ReactNode {
  const { t } = useTranslation(['curated', 'app']);
  const pages = usePages('GET /lists');
  const [isStarting, setStarting] = useState(false);
  const close = (): void => setStarting(false);
  const empty = <EmptyState icon={ListOrdered} title={t('none')} text={t('noneHint')} />;
  return (
    <>
      <div className="list-actions">
        <Button icon={Plus} onClick={() => setStarting(true)}>
          {t('new')}
        </Button>
      </div>
      <PagedList label={t('title')} kind="names" pages={pages} empty={empty}>
        {(list) => (
          <Link className="name-row" href={`/lists/${list.id}`}>
            <Avatar name={list.name} icon={ICONS[list.kind]} />
            <span className="name-row-text">
              <strong dir="auto">{list.name}</strong>
              <Byline list={list} />
            </span>
            <span className="muted">{t('app:common.books', { count: list.books })}</span>
          </Link>
        )}
      </PagedList>
      {isStarting && (
        <Sheet title={t('new')} onClose={close}>
          <ListForm save={(body) => api('POST /lists', { body })} onDone={close} />
        </Sheet>
      )}
    </>
  );
}
