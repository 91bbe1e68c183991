import type { BookFile, BookRecord } from '@anaquel/catalog';
import { digest } from '../../ids';
import { dependsOnTimeZone, normalizeMetadata } from '../../metadata';
import { inThisZone } from '../inventory';
import { type BookOutline, type BookRow, LIST_SEPARATOR, PAIR_SEPARATOR } from './calibre-database';

function items(list: string | null): string[] {
  return list ? list.split(LIST_SEPARATOR) : [];
}

function pairs(list: string | null): [string, string][] {
  return items(list).map((pair) => pair.split(PAIR_SEPARATOR) as [string, string]);
}

export function calibreVersion([number, uuid, changedAt, folder, files]: BookOutline | BookRow): string {
  return digest(`${number} ${uuid} ${changedAt} ${folder} ${files}`);
}

function filesOf(list: string, changedAt: string): BookFile[] {
  // Replacing a file with one of the same size shows in nothing but the book's own timestamp.
  const time = (changedAt ?? '').replace(/\D/g, '').slice(0, 20);
  return items(list).map((file) => {
    const [type = '', stem = '', size = ''] = file.split(PAIR_SEPARATOR);
    const format = type.toLowerCase();
    return { format, name: `${stem}.${format}`, size: Number(size) || 0, version: `${size}-${time}` };
  });
}

export function calibreRecord(row: BookRow, id: string, libraryId: string): BookRecord {
  const [, , changedAt, folder, fileList, title, addedAt, date, seriesIndex, hasCover, ...linked] = row;
  const [authors, tags, series, publisher, languages, rating, description, identifiers, columns] = linked;
  // Calibre stores a comma in a name as a bar.
  const authorSorts = pairs(authors?.replaceAll('|', ',') ?? null);
  const [language, ...otherLanguages] = items(languages);
  const files = filesOf(fileList, changedAt);
  const metadata = normalizeMetadata(
    {
      title,
      authors: authorSorts.map(([name]) => name),
      authorSorts,
      series,
      seriesIndex,
      tags: items(tags),
      publisher,
      language,
      otherLanguages,
      date,
      description,
      identifiers: pairs(identifiers),
      rating,
      columns: columns ? Object.entries(JSON.parse(columns) as Record<string, string | null>) : null,
    },
    files[0]?.name ?? '',
  );
  return Object.assign(metadata, {
    id,
    libraryId,
    folder: (folder ?? '').replaceAll('\\', '/'),
    files,
    cover: hasCover ? { kind: 'image' as const, file: 'cover.jpg' } : null,
    addedAt: Math.max(Date.parse(addedAt?.replace(' ', 'T') ?? '') || 0, 0),
    version: dependsOnTimeZone(date) ? inThisZone(calibreVersion(row)) : calibreVersion(row),
  });
}
