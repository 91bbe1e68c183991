import type { BookFile } from '@anaquel/files';

/** Raise this when sources are read for more than before. Scans then read every book again, once. */
export const RECORD_VERSION = 2;

/** Among a book's `bars`: its tags are not all known, so it is kept from everybody who has a barred tag. */
export const UNKNOWN_TAGS = '(tags that could not be read)';

/** What any source knows about a book. Text is plain and trimmed; what is unknown is null or empty. */
export interface BookMetadata {
  title: string;
  authors: string[];
  /** How the source sorts each name, if it says: `{ 'Marta Olmo': 'Olmo, Marta' }`. */
  authorSorts?: Record<string, string>;
  /** Only the catalogue sets `part`: see `partOfSeries`. */
  series: { name: string; index: number | null; part?: string } | null;
  tags: string[];
  publisher: string | null;
  /** A BCP 47 tag: `es`, `pt-BR`. */
  language: string | null;
  otherLanguages?: string[];
  year: number | null;
  /** Blank lines separate paragraphs. */
  description: string | null;
  /** By lower-case scheme: `{ isbn: '9780000000002' }`. */
  identifiers: Record<string, string>;
  /** From 0 to 10, as in Calibre. */
  rating: number | null;
  /** Calibre's custom columns, by heading. They may hold private notes: see `ShownColumns`. */
  columns?: { name: string; value: string }[];
}

export function languagesOf({
  language,
  otherLanguages = [],
}: Pick<BookMetadata, 'language' | 'otherLanguages'>): string[] {
  return language ? [language, ...otherLanguages] : [];
}

export type { BookFile };

/** Where a cover's bytes are, noted by a scan without reading them. `file` is within the book's folder. */
export type CoverSource = CoverInFile & {
  /** `file` is a zip archive, and the cover's file is this entry of it. */
  inside?: string;
};

type CoverInFile =
  | { kind: 'image'; file: string }
  | { kind: 'pdf-page'; file: string }
  /** Also of a comic that is a RAR or 7z archive. */
  | { kind: 'zip-entry'; file: string; entry: string }
  | { kind: 'byte-range'; file: string; start: number; length: number }
  /** A base64 `<binary>` of a FictionBook, which may be zipped. */
  | { kind: 'fb2-binary'; file: string; id: string };

/** A book as ingest hands it to the catalogue. */
export interface BookRecord extends BookMetadata {
  /** Short, opaque and permanent: up to 16 letters and digits. */
  id: string;
  libraryId: string;
  /** Relative to the library's root, with `/` separators; empty for the root itself. */
  folder: string;
  files: BookFile[];
  cover: CoverSource | null;
  /** Milliseconds since 1970; orders "newest". */
  addedAt: number;
  /** Changes whenever the source says that anything about the book did. */
  version: string;
  /** Tags that bar it as its own do, but that it does not show and that allow it to nobody. */
  bars?: string[];
  /** More words to find it by, such as its folders' names. */
  keywords?: string[];
  /** What identifies it in any library, such as a UUID. */
  keys?: string[];
}
