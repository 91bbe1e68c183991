import { FileFault, IMAGE_NAME, splitBookName, type ZipArchive } from '@anaquel/formats';
import { digest } from '../../ids';
import { type FolderBook, pathIn, placeOf, splitPath } from './folder-book';
import { type FileGroup, groupFiles, type SidecarClues } from './group-files';
import { isJunkFile, isJunkFolder, whyUnsupported } from './junk';

const OVERLONG_NAME = /^.{1001}/s;
/** What comes along in a download. */
const NOTES = /(^|\/)(read[ _-]?me|licen[cs]e|file_id|credits|info)[^/]*\.txt$/i;

/** The format of a zip that is one book as it stands, and holds no others. */
function wholeFormat(zip: ZipArchive, entries: string[]): string | undefined {
  if (zip.find('META-INF/container.xml')) return 'epub';
  if (entries.some((name) => name.endsWith('/META-INF/container.xml'))) {
    throw new FileFault('unsupported', 'It holds an EPUB as a folder. Unpack it.');
  }
  const others = entries.filter(
    (name) => /\.x?html?$/i.test(name) || (splitBookName(name)?.format ?? 'txt') !== 'txt',
  );
  const texts = entries.filter((name) => splitBookName(name)).length;
  return others.length === 0 && entries.filter((name) => IMAGE_NAME.test(name)).length > texts * 2
    ? 'cbz'
    : undefined;
}

function groupsIn(entries: string[], clues: (sidecar: string) => SidecarClues): FileGroup[] {
  const byFolder = new Map<string, string[]>();
  for (const [folder, name] of entries.map(splitPath)) {
    const names = byFolder.get(folder) ?? [];
    byFolder.set(folder, names);
    names.push(name);
  }
  return [...byFolder].flatMap(([folder, names]) =>
    groupFiles(names, (sidecar) => clues(pathIn(folder, sidecar)))
      .filter(({ files }) => files[0]?.format !== 'zip')
      .map(({ key, files, sidecar, cover, neighbours }) => ({
        key: pathIn(folder, key),
        files: files.map(({ name, format }) => ({ name: pathIn(folder, name), format })),
        sidecar: sidecar && pathIn(folder, sidecar),
        cover: cover && pathIn(folder, cover),
        neighbours: neighbours?.map((name) => pathIn(folder, name)),
      })),
  );
}

/**
 * The books in the zip that is the one file of `whole`. A lone book has the zip's version, so that later walks
 * need not open it; each of many has its own, so that adding to the zip reads nothing again.
 */
export function zippedBooks(
  whole: FolderBook,
  zip: ZipArchive,
  {
    clues,
    neighboursState,
    leaveOut,
  }: {
    clues: (sidecar: string) => SidecarClues;
    neighboursState: string;
    leaveOut: (entry: string, fault: FileFault) => void;
  },
): FolderBook[] {
  const [file] = whole.files as [FolderBook['files'][number]];
  if (zip.names(OVERLONG_NAME).length > 0)
    throw new FileFault('too-large', 'It holds a name of over 1,000 characters.');
  const entries = zip
    .names(/[^/]$/)
    .filter(
      (path) =>
        !NOTES.test(path) &&
        !isJunkFile(splitPath(path)[1]) &&
        !path.split('/').slice(0, -1).some(isJunkFolder),
    );
  const locked = entries.map((name) => zip.faultOf(name)).find(Boolean);
  if (locked) throw locked;
  const format = wholeFormat(zip, entries);
  if (format) return [{ ...whole, files: [{ ...file, format }] }];

  for (const name of entries) {
    const why = splitBookName(name) ? null : whyUnsupported(name);
    if (why) leaveOut(name, new FileFault('unsupported', why));
  }
  const groups = groupsIn(entries, clues);
  if (groups.length === 0) throw new FileFault('unsupported', 'It holds no book in a format that is served.');
  const outerNeighbours = [
    ...[whole.sidecar ?? [], whole.neighbours ?? []].flat().map((name) => pathIn(whole.folder, name)),
    ...(whole.outerNeighbours ?? []),
  ];
  return groups.map((group) => {
    const key = `/${file.name}/${group.key}`;
    const names = [
      group.files.map(({ name }) => name),
      group.sidecar ?? [],
      group.cover ?? [],
      group.neighbours ?? [],
    ].flat();
    const state = JSON.stringify([
      whole.folder,
      neighboursState,
      names.map((name) => [name, zip.sizeAndChecksum(name)]),
    ]);
    return {
      ...group,
      key,
      folder: whole.folder,
      archive: file.name,
      files: group.files.map((entry) => ({
        ...entry,
        ...zip.sizeAndChecksum(entry.name),
        modifiedAt: file.modifiedAt,
      })),
      outerNeighbours,
      version: groups.length === 1 ? whole.version : placeOf(whole.folder, key) + digest(state),
      fresh: whole.fresh,
    };
  });
}
