import type { Page } from '@anaquel/contracts';
import { Fragment, type ReactNode, useEffect } from 'react';
import { type QueryValues, withQuery } from '../../../api/client';
import { queryClient } from '../../../api/query-client';
import { usePages } from '../../../api/use-pages';
import { Button } from '../../../ui/button';
import { Spinner } from '../../../ui/spinner';
import { Failure } from './failure';
import { useWords } from './words';

interface ListProps<Item> {
  label: string;
  path: string;
  query?: QueryValues;
  /** The list is fetched again when this changes. */
  version?: string;
  /** A row's state, such as an open editor, follows this when rows move. */
  idOf: (item: Item) => string | number;
  empty: ReactNode;
  footer?: ReactNode;
  children: (item: Item) => ReactNode;
}

/** A paged list of `Entry` rows, fresh each time it is opened. */
export function List<Item>(props: ListProps<Item>): ReactNode {
  const { label, path, query, version, idOf, empty, footer, children } = props;
  const { t } = useWords();
  const pages = usePages<Page<Item>>(path, query);
  const address = withQuery(path, query);
  // Unlike `refresh`, this does not repeat a first fetch that has only just begun.
  useEffect(() => void queryClient.invalidateQueries({ queryKey: [path] }), [path, address, version]);

  const failure = pages.error && <Failure error={pages.error} retry={pages.refetch} />;
  if (!pages.data) return failure ?? <Spinner page />;
  const items = pages.data.pages.flatMap((page) => page.items);
  if (items.length === 0 && !pages.hasNextPage) return failure ?? empty;
  return (
    <>
      {failure}
      <ul className="group" aria-label={label} aria-busy={pages.isPlaceholderData}>
        {items.map((item) => (
          <Fragment key={idOf(item)}>{children(item)}</Fragment>
        ))}
      </ul>
      {pages.hasNextPage && (
        <Button busy={pages.isFetchingNextPage} onClick={() => void pages.fetchNextPage()}>
          {t('more')}
        </Button>
      )}
      {footer}
    </>
  );
}
