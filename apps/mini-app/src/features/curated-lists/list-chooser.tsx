import type { CuratedList, NewList } from '@anaquel/contracts';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client';
import { usePages } from '../../api/use-pages';
import { Button } from '../../ui/button';
import { Pager } from '../../ui/pager';
import { Byline } from './all-lists';
import { ListForm } from './list-form';
import { RefusalNotice } from './refusal-notice';
import { useListChange } from './use-list-change';

function Choice({ list, book }: { list: CuratedList; book: string }): ReactNode {
  const change = useListChange();
  const [wanted, setWanted] = useState<boolean | null>(null);
  function toggle(adds: boolean): void {
    const { id } = list;
    setWanted(adds);
    change.mutate(
      () =>
        adds
          ? api('PUT /lists/:id/books/:book', { id, book, body: {} })
          : api('DELETE /lists/:id/books/:book', { id, book }),
      { onSettled: () => setWanted(null) },
    );
  }
  return (
    <>
      <label className="list-choice">
        <input
          type="checkbox"
          checked={wanted ?? list.hasBook}
          onChange={(event) => toggle(event.target.checked)}
        />
        <span className="name-row-text">
          <strong dir="auto">{list.name}</strong>
          <Byline list={list} />
        </span>
      </label>
      <RefusalNotice text={change.refusal} />
    </>
  );
}

/** Ticks a book into the lists that can take it, or into a new one. */
export function ListChooser({ bookId }: { bookId: string }): ReactNode {
  const { t } = useTranslation(['curated', 'app']);
  const pages = usePages('GET /lists', { book: bookId });
  const [isStarting, setStarting] = useState(false);
  async function start(body: NewList): Promise<void> {
    const { id } = await api('POST /lists', { body });
    await api('PUT /lists/:id/books/:book', { id, book: bookId, body: {} });
  }

  if (isStarting) return <ListForm save={start} onDone={() => setStarting(false)} />;
  return (
    <div className="form">
      <Pager pages={pages} empty={<p className="muted">{t('noneHint')}</p>}>
        {(lists, loadMore) => (
          <div>
            {lists.map((list) => (
              <Choice key={list.id} list={list} book={bookId} />
            ))}
            {loadMore && (
              <Button look="plain" onClick={loadMore}>
                {t('more')}
              </Button>
            )}
          </div>
        )}
      </Pager>
      <Button icon={Plus} onClick={() => setStarting(true)}>
        {t('new')}
      </Button>
    </div>
  );
}
