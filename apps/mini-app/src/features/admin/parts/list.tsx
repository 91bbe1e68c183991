import { Fragment, type ReactNode, useEffect } from 'react';
import { queryClient } from '../../../api/query-client';
import type { Input, InputArgument, ItemOf, PagedRoute } from '../../../api/routes';
import { usePages } from '../../../api/use-pages';
import { Button } from '../../../ui/button';
import { Pager } from '../../../ui/pager';
import { Failure } from './failure';
import { useWords } from './words';

interface ListProps<R extends PagedRoute> {
  label: string;
  route: R;
  input?: Input<R>;
  /** The list is fetched again when this changes. */
  version?: string;
  /** A row's state, such as an open editor, follows this when rows move. */
  idOf: (item: ItemOf<R>) => string | number;
  empty: ReactNode;
  footer?: ReactNode;
  children: (item: ItemOf<R>) => ReactNode;
}

/** A paged list of `Entry` rows. It grows by a button, so that what follows it stays within reach. */
export function List<R extends PagedRoute>(props: ListProps<R>): ReactNode {
  const { label, route, input, version, idOf, empty, footer, children } = props;
  const { t } = useWords();
  const pages = usePages(route, ...([input] as InputArgument<R>));
  // Unlike `refresh`, this does not repeat a first fetch that has only just begun.
  useEffect(() => void queryClient.invalidateQueries({ queryKey: [route] }), [route, version]);

  return (
    <Pager<ItemOf<R>> pages={pages} empty={empty} failure={Failure}>
      {(items, loadMore) => (
        <>
          <ul className="group" aria-label={label} aria-busy={pages.isPlaceholderData}>
            {items.map((item) => (
              <Fragment key={idOf(item)}>{children(item)}</Fragment>
            ))}
          </ul>
          {loadMore && (
            <Button busy={pages.isFetchingNextPage} onClick={loadMore}>
              {t('more')}
            </Button>
          )}
          {footer}
        </>
      )}
    </Pager>
  );
}
