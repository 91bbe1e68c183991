import type { BookRecord } from '../book-record';
import { contentsRow, marksOfBook, stagedRow } from './book-rows';
import { changeName, type NameChanges, removeNames } from './name-changes';

interface BookRows {
  book: [id: string, libraryId: string, version: string];
  contents: string[];
  staged: (string | number)[];
  marks: string;
}

/** Books made ready for `CatalogWriter.write`. It is plain data, so one thread can fill it for another. */
export interface BookBatch {
  books: Map<string, BookRows>;
  names: NameChanges;
}

export function emptyBatch(): BookBatch {
  return { books: new Map(), names: new Map() };
}

export function addToBatch({ books, names }: BookBatch, record: BookRecord): void {
  const earlier = books.get(record.id);
  if (earlier) removeNames(names, earlier.marks);
  const named = marksOfBook(record);
  for (const [mark, name] of named) changeName(names, mark, name, 1);
  books.set(record.id, {
    book: [record.id, record.libraryId, record.version],
    contents: contentsRow(record),
    staged: stagedRow(record),
    marks: [...named.keys()].join(' '),
  });
}
