import type { BookItem } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { openedBooks } from '../api/catalog';

interface BookLinkProps {
  book: BookItem;
  className: string;
  current?: boolean;
  children: ReactNode;
}

export function BookLink({ book, className, current, children }: BookLinkProps): ReactNode {
  return (
    <Link
      href={`/books/${book.id}`}
      className={className}
      aria-current={current ? 'page' : undefined}
      onClick={() => openedBooks.set(book.id, book)}
    >
      {children}
    </Link>
  );
}
