import type { BookMetadata } from '@anaquel/catalog';
import type { BookEdits } from '@anaquel/contracts';
import { splitAuthors } from '../formats/lists';
import { normalizeMetadata } from '../metadata';

/** Beside an inbox book's file, so that it goes wherever the book does: into a rebuilt catalogue, or a backup. */
export const EDITS_FILE = 'edits.json';

/** An edited field replaces the file's own, even with nothing. */
export function withEdits(metadata: BookMetadata, edits: BookEdits): BookMetadata {
  const { series, ...fields } = edits;
  const clean = normalizeMetadata(
    { ...fields, series: series?.name, seriesIndex: series?.index },
    metadata.title,
  );
  return {
    ...metadata,
    title: clean.title,
    ...('authors' in edits && { authors: clean.authors }),
    ...('series' in edits && { series: clean.series }),
    ...('tags' in edits && { tags: clean.tags }),
    ...('language' in edits && { language: clean.language, otherLanguages: undefined }),
  };
}

/** From a first line of the form "Title - Author". Anything else is just a message. */
export function editsInCaption(caption: string): BookEdits | null {
  const [line = ''] = caption.trim().split('\n');
  const [, title, authors] = /^(.*\S)\s+[-–—]\s+(\S.*)$/.exec(line.trim()) ?? [];
  return title && authors ? { title, authors: splitAuthors(authors) } : null;
}
