import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { savedScroll } from './visit';

/** In rem. Rows of one height need no measuring, and a scroll position can be restored exactly. */
const ROW_HEIGHTS = { books: 6.75, names: 3.75 };
const ROWS_AHEAD = 10;

export type RowKind = keyof typeof ROW_HEIGHTS;

const wide = matchMedia('(min-width: 70rem)');

interface VirtualListProps<Item> {
  label: string;
  kind: RowKind;
  items: Item[];
  /** Given while more items follow these, and called near the end. */
  loadMore: (() => void) | undefined;
  children: (item: Item) => ReactNode;
}

/** A list that scrolls with the page and renders only the rows near the screen. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, kind, items, loadMore, children } = props;
  const list = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  const [rem] = useState(() => parseFloat(getComputedStyle(document.documentElement).fontSize));
  useLayoutEffect(() => setTop(list.current?.offsetTop ?? 0), []);

  // The virtualizer renders again when the window is resized.
  const columns = wide.matches ? 2 : 1;
  const rowHeight = ROW_HEIGHTS[kind] * rem;
  const count = Math.ceil(items.length / columns);
  const rows = useWindowVirtualizer({
    count,
    estimateSize: () => rowHeight,
    scrollMargin: top,
    initialOffset: savedScroll,
    overscan: 3,
    useFlushSync: false,
  }).getVirtualIndexes();
  const first = rows[0] ?? 0;
  const end = (rows.at(-1) ?? 0) + 1;

  useEffect(() => {
    if (end + ROWS_AHEAD / columns >= count) loadMore?.();
  }, [end, columns, count, loadMore]);

  const layout: CSSProperties = {
    height: count * rowHeight,
    paddingTop: first * rowHeight,
    gridAutoRows: rowHeight,
    gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
  };
  return (
    <ul ref={list} className={`rows ${kind}`} aria-label={label} style={layout}>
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
