import type { ConvertedMetadata } from '@anaquel/convert';
import type { BookFile, Offer } from './offers';

export interface Library {
  /** Stored, and independent of the path. */
  id: string;
  name: string;
  /** The absolute path on this machine. */
  root: string;
  state: 'online' | 'offline';
}

/** Names the bytes that a reader gets. It is plain JSON, and means the same on any machine. */
export interface FileRef {
  libraryId: string;
  folder: string;
  source: BookFile;
  conversion?: {
    to: string;
    metadata: ConvertedMetadata;
    /** A picture in `folder`. Without it, the source's own cover stays. */
    cover: string | null;
  };
}

interface ReferredBook extends Pick<FileRef, 'libraryId' | 'folder'>, Omit<ConvertedMetadata, 'authors'> {
  authors: { name: string }[];
  cover: { kind: string; file: string; inside?: string } | null;
}

export function fileRefOf(book: ReferredBook, { format, source, converted }: Offer): FileRef {
  const { libraryId, folder, title, authors, series, language, cover } = book;
  if (!converted) return { libraryId, folder, source };
  const metadata = {
    title,
    authors: authors.map(({ name }) => name),
    series: series && { name: series.name, index: series.index },
    language,
  };
  const picture = cover?.kind === 'image' && !cover.inside ? cover.file : null;
  return { libraryId, folder, source, conversion: { to: format, metadata, cover: picture } };
}
