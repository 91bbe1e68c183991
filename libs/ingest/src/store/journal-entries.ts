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

export interface BookNames {
  authors: string[];
  series: string | null;
}

/** A change to what a known book is found by. */
export interface BookEdit {
  bookId: string;
  before: BookNames;
  after: BookNames;
  /** Folded words that its title, authors, series, tags and ISBN did not have before. */
  newWords: string[];
}

/** What state.db must hold before the catalogue does, so that a crash between the two loses nothing. */
export interface JournalEntries {
  places?: BookPlace[];
  arrivals?: string[];
  edits?: BookEdit[];
  /** New ids of hidden books. */
  hidden?: string[];
  successors?: [id: string, successor: string | null][];
  problems?: StoredProblem[];
  solvedProblems?: string[];
  tagNames?: string;
}
