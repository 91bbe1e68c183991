import type { BookItem } from '@anaquel/contracts';
import { formatPercent } from '@anaquel/i18n';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useLayoutEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { BookLink } from './book-link';
import { Cover } from './cover';
import { authorLine } from './wording';

interface CoverShelfProps {
  books: BookItem[];
  /** The line under each title; the authors by default. */
  caption?: (book: BookItem) => string;
  /** The book whose page this is. The shelf opens with it in view. */
  currentId?: string;
  /** By book. One that is begun says how far, and opens there. */
  progress?: Record<string, number>;
}

const offsets = new WeakMap<BookItem[], number>();

/** A row of covers that scrolls sideways, and is found where it was left. */
export function CoverShelf({
  books,
  caption = authorLine,
  currentId,
  progress = {},
}: CoverShelfProps): ReactNode {
  const { i18n } = useTranslation();
  const list = useRef<HTMLUListElement>(null);
  const [room, setRoom] = useState<{ left?: boolean; right?: boolean }>({});

  useLayoutEffect(() => {
    const shelf = list.current;
    if (!shelf) return;
    const current = currentId && shelf.querySelector<HTMLElement>('[aria-current]');
    const left = current
      ? current.offsetLeft - (shelf.clientWidth - current.offsetWidth) / 2
      : offsets.get(books);
    if (left) shelf.scrollTo({ left });
  }, [books, currentId]);

  function measure({ currentTarget: shelf }: SyntheticEvent<HTMLElement>): void {
    offsets.set(books, shelf.scrollLeft);
    const hidden = shelf.scrollWidth - shelf.clientWidth;
    const left = shelf.scrollLeft + (document.dir === 'rtl' ? hidden : 0);
    setRoom({ left: left > 1, right: left < hidden - 1 });
  }

  // For a mouse only: touch swipes, and the keyboard's focus scrolls by itself.
  const arrow = (side: 'left' | 'right'): ReactNode =>
    room[side] && (
      <span
        className={`shelf-arrow ${side}`}
        onClick={() =>
          list.current?.scrollBy({
            left: list.current.clientWidth * (side === 'left' ? -0.8 : 0.8),
            behavior: 'smooth',
          })
        }
      >
        {side === 'left' ? <ChevronLeft /> : <ChevronRight />}
      </span>
    );

  return (
    <div className="shelf">
      <ul ref={list} onScroll={measure} onMouseEnter={measure}>
        {books.map((book) => (
          <li key={book.id}>
            <BookLink
              book={book}
              className="shelf-book"
              current={book.id === currentId}
              resumes={Boolean(progress[book.id])}
            >
              <Cover book={book} size="medium" />
              <strong dir="auto">{book.title}</strong>
              <span dir="auto">
                {progress[book.id] ? formatPercent(progress[book.id]!, i18n.language) : caption(book)}
              </span>
            </BookLink>
          </li>
        ))}
      </ul>
      {arrow('left')}
      {arrow('right')}
    </div>
  );
}
