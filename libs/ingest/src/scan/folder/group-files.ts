import { looseName, splitBookName } from '@anaquel/formats';

const FOLDER_SIDECAR = 'metadata.opf';
const IMAGE_TYPES = ['jpg', 'jpeg', 'png', 'webp'];

/** The names that make up one book within a folder. */
export interface FileGroup {
  /** Unique in the folder, and the same whichever formats the book has. */
  key: string;
  files: { name: string; format: string }[];
  sidecar?: string;
  cover?: string;
}

/** A book's file, sidecar or cover. */
export function isBookPart(name: string): boolean {
  return splitBookName(name) !== null || /\.(opf|jpe?g|png|webp)$/i.test(name);
}

/** `Book.epub` and `book.PDF` are one book. So is all that a `metadata.opf` lies with, unless a format repeats. */
export function groupFiles(names: string[]): FileGroup[] {
  const companions = new Map<string, string>();
  const groups = new Map<string, FileGroup>();
  for (const name of names.toSorted()) {
    const book = splitBookName(name);
    if (!book) {
      companions.set(looseName(name), name);
      continue;
    }
    const stem = looseName(book.stem);
    const repeated = groups.get(stem)?.files.some(({ format }) => format === book.format);
    const key = repeated ? `${stem}/${name}` : stem;
    const group = groups.get(key) ?? { key, files: [] };
    groups.set(key, group);
    group.files.push({ name, format: book.format });
  }

  let books = [...groups.values()];
  const files = books.flatMap((group) => group.files);
  const [first] = books;
  if (
    first &&
    companions.has(FOLDER_SIDECAR) &&
    new Set(files.map((file) => file.format)).size === files.length
  ) {
    books = [{ key: first.key, files }];
  }
  const image = (stem: string): string | undefined =>
    IMAGE_TYPES.map((type) => companions.get(`${stem}.${type}`)).find(Boolean);
  const alone = books.length === 1;
  for (const book of books) {
    book.sidecar = (alone ? companions.get(FOLDER_SIDECAR) : undefined) ?? companions.get(`${book.key}.opf`);
    book.cover = (alone ? image('cover') : undefined) ?? image(book.key);
  }
  return books;
}
