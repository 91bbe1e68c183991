/** A row of `book_places`: the id of a book that has no lasting key of its own. */
export interface BookPlace {
  bookId: string;
  place: string;
  version: string;
  /** One for each of its files, separated by spaces. */
  fingerprints: string;
  addedAt: number;
  /** Its `Bars`, in JSON. */
  bars: string | null;
}

/** A row of `scan_problems`. */
export interface StoredProblem {
  path: string;
  /** Of the book that the file belongs to. The problem stands, unread, for as long as this does. */
  version: string;
  cause: string;
  detail: string;
  /** `unopened`: reading it stopped a scan, so the book is listed by its file name. */
  effect: 'listed' | 'unopened' | 'file-left-out' | 'book-left-out';
}

/** What state.db must hold before the catalogue does, so that a crash between the two loses nothing. */
export interface JournalEntries {
  places?: BookPlace[];
  arrivals?: string[];
  /** New ids of hidden books. */
  hidden?: string[];
  successors?: [id: string, successor: string | null][];
  problems?: StoredProblem[];
  solvedProblems?: string[];
  tagNames?: string;
}
