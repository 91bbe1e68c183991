import {
  type CSSProperties,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { restorePlace } from './scroll-place';

/** In rem. Rows of one height need no measuring, and a scroll position can be restored exactly. */
const ROW_HEIGHTS = { books: 6.75, names: 3.75 };
const ROWS_OFF_SCREEN = 3;
const ITEMS_AHEAD = 10;

export type RowKind = keyof typeof ROW_HEIGHTS;

const wide = matchMedia('(min-width: 70rem)');

function onResize(notify: () => void): () => void {
  addEventListener('resize', notify);
  return () => removeEventListener('resize', notify);
}

interface VirtualListProps<Item> {
  label: string;
  kind: RowKind;
  items: Item[];
  /** Given while more items follow these, and called near the end. */
  loadMore: (() => void) | undefined;
  children: (item: Item) => ReactNode;
}

/** A list that scrolls with the page and renders only the rows near the screen. */
export function VirtualList<Item>({
  label,
  kind,
  items,
  loadMore,
  children,
}: VirtualListProps<Item>): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const [rem] = useState(() => parseFloat(getComputedStyle(document.documentElement).fontSize));
  const rowHeight = ROW_HEIGHTS[kind] * rem;
  const columns = useSyncExternalStore(onResize, () => (wide.matches ? 2 : 1));
  const rowsOnScreen = useSyncExternalStore(onResize, () => Math.ceil(innerHeight / rowHeight));
  const [topRow, setTopRow] = useState(0);

  useLayoutEffect(() => {
    const measure = (): void =>
      setTopRow(Math.floor(-(list.current?.getBoundingClientRect().top ?? 0) / rowHeight));
    restorePlace();
    measure();
    addEventListener('scroll', measure);
    return () => removeEventListener('scroll', measure);
  }, [rowHeight, columns]);

  const rows = Math.ceil(items.length / columns);
  const first = Math.max(0, Math.min(topRow, rows) - ROWS_OFF_SCREEN);
  const end = Math.max(0, topRow) + rowsOnScreen + ROWS_OFF_SCREEN;
  useEffect(() => {
    if (end * columns + ITEMS_AHEAD >= items.length) loadMore?.();
  }, [end, columns, items.length, loadMore]);

  const layout: CSSProperties = {
    height: rows * rowHeight,
    paddingTop: first * rowHeight,
    gridAutoRows: rowHeight,
    gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
  };
  return (
    <ul ref={list} className={`rows ${kind}`} aria-label={label} data-columns={columns} style={layout}>
      {items.slice(first * columns, end * columns).map((item, offset) => {
        const position = first * columns + offset + 1;
        return (
          <li key={position} aria-posinset={position} aria-setsize={loadMore ? -1 : items.length}>
            {children(item)}
          </li>
        );
      })}
    </ul>
  );
}
