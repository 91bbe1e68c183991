import type { BookItem } from '@anaquel/contracts';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { openedBooks } from '../api/catalog';

interface BookLinkProps {
  book: BookItem;
  className: string;
  current?: boolean;
  /** Leads into the book, not to its page. */
  resumes?: boolean;
  children: ReactNode;
}

export function BookLink({ book, className, current, resumes, children }: BookLinkProps): ReactNode {
  return (
    <Link
      href={`/books/${book.id}${resumes ? '/read' : ''}`}
      className={className}
      aria-current={current ? 'page' : undefined}
      onClick={() => openedBooks.set(book.id, book)}
    >
      {children}
    </Link>
  );
}
