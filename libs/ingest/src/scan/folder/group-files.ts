import { fold } from '@anaquel/catalog';
import { looseName, splitBookName } from '@anaquel/formats';

export const FOLDER_SIDECAR = 'metadata.opf';
const IMAGE_TYPES = ['jpg', 'jpeg', 'png', 'webp'];
const GENERIC_NAME = /^(e?book|content|text|libro|livre|livro|buch|книга)$/;
/** What desktops and sync tools add to a copy's name. */
const COPY_SIGNS = [
  /^copy (\(\d+\) )?of /,
  /\s*[([][^([]*$/,
  /[\s._-]+(sync-conflict|conflict|cop[yi]|kopie|копия).*/,
  /[\s_-]+\d+$/,
];

/** The names that make up one book within a folder. */
export interface FileGroup {
  /** Unique in the folder, and the same whichever formats the book has. */
  key: string;
  files: { name: string; format: string }[];
  sidecar?: string;
  cover?: string;
  neighbours?: string[];
  /** The folder's sidecar is another book's. */
  outsider?: boolean;
}

/** What tells which of several books a folder's sidecar describes. */
export interface SidecarClues {
  title: string;
  authors: string[];
  /** Whether the catalogue has these files as the sidecar's book. */
  owned(group: FileGroup): boolean;
}

export function isZip(name: string): boolean {
  return /.\.zip$/i.test(name) && !splitBookName(name);
}

/** A book's file, sidecar or cover. */
export function isBookPart(name: string): boolean {
  return splitBookName(name) !== null || /\.(zip|opf|jpe?g|png|webp)$/i.test(name);
}

export function repeatsFormat(groups: Pick<FileGroup, 'files'>[]): boolean {
  const formats = groups.flatMap(({ files }) => files.map(({ format }) => format));
  return new Set(formats).size < formats.length;
}

function withoutCopySigns(key: string): string[] {
  return COPY_SIGNS.map((sign) => key.replace(sign, ''));
}

/** The groups that are the sidecar's book, by the first kind of evidence that points to one book. */
function ownersOf(groups: FileGroup[], clues: SidecarClues): FileGroup[] {
  const title = fold(clues.title).split(' ');
  const words = [...title, ...clues.authors.flatMap((name) => fold(name).split(' '))];
  // Calibre cuts a name short, in the middle of a word.
  const among = (list: string[]) => (word: string) => word !== '' && list.some((own) => own.startsWith(word));
  const evidence: ((group: FileGroup) => boolean)[] = [
    ({ key }) => fold(key).split(' ').every(among(words)) && fold(key).split(' ').some(among(title)),
    (group) => clues.owned(group) && groups.filter((other) => clues.owned(other)).length === 1,
    ({ key }) => GENERIC_NAME.test(key),
    ({ key }) => groups.every((other) => other.key === key || withoutCopySigns(other.key).includes(key)),
    ({ files }) => files.some(({ format }) => format === 'epub'),
  ];
  let suspects = groups;
  for (const fits of evidence) {
    const owners = suspects.filter(fits);
    if (owners.length > 0 && !repeatsFormat(owners)) return owners;
    if (owners.length > 0) suspects = owners;
  }
  return [];
}

/**
 * `Book.epub` and `book.PDF` are one book, and a zip is a group of its own. A `metadata.opf` describes the book
 * that it lies with; `clues` is asked where that could be one of several. That book comes first.
 */
export function groupFiles(names: string[], clues: (sidecar: string) => SidecarClues): FileGroup[] {
  const companions = new Map<string, string>();
  const byKey = new Map<string, FileGroup>();
  const zips: FileGroup[] = [];
  for (const name of names.toSorted()) {
    const book = splitBookName(name);
    if (!book) {
      if (isZip(name)) zips.push({ key: `/${name}`, files: [{ name, format: 'zip' }] });
      else companions.set(looseName(name), name);
      continue;
    }
    const stem = looseName(book.stem);
    const repeated = byKey.get(stem)?.files.some(({ format }) => format === book.format);
    const key = repeated ? `${stem}/${name}` : stem;
    const group = byKey.get(key) ?? { key, files: [] };
    byKey.set(key, group);
    group.files.push({ name, format: book.format });
  }

  const groups = [...byKey.values()];
  const shared = companions.get(FOLDER_SIDECAR);
  const named = (key: string): string | undefined => companions.get(`${key}.opf`);
  const owners =
    groups.length === 1 ? groups : shared && groups.length > 0 ? ownersOf(groups, clues(shared)) : [];
  const main: FileGroup | undefined = owners[0] && {
    key: owners[0].key,
    files: owners.flatMap(({ files }) => files),
  };
  const books = [...(main ? [main] : []), ...groups.filter((group) => !owners.includes(group))];
  const image = (stem: string): string | undefined =>
    IMAGE_TYPES.map((type) => companions.get(`${stem}.${type}`)).find(Boolean);
  for (const book of books) {
    book.sidecar =
      book === main ? (shared ?? named(book.key)) : book.key === 'metadata' ? undefined : named(book.key);
    book.cover = (book === main ? image('cover') : undefined) ?? image(book.key);
  }
  for (const book of [...books, ...zips].filter(({ sidecar }) => !sidecar)) {
    const stem = looseName(book.key.replace(/^\/(.+?)(\.\w{2,4})?\.zip$/i, '$1')).replace(/\/.*/, '');
    const near = [shared, ...[stem, ...withoutCopySigns(stem)].map(named)].filter(
      (name) => name !== undefined,
    );
    if (shared && main && book !== main) book.outsider = true;
    if (near.length > 0) book.neighbours = [...new Set(near)];
  }
  return [...books, ...zips];
}
