import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { foldName } from './fold';

/**
 * A mark is a reserved token that says that a book has some author, tag, format and so on. Marks are in
 * both indexes, so filters and permissions apply while candidates are chosen. Folding never yields one.
 */
const KIND_LETTERS = {
  author: 'a',
  series: 's',
  tag: 't',
  language: 'l',
  format: 'f',
  library: 'b',
  /** `Fiction`, for a book tagged `Fiction.Horror`. */
  parentTag: 'u',
  /** `pt`, for a book in `pt-BR`. */
  parentLanguage: 'm',
};
export type MarkKind = keyof typeof KIND_LETTERS;

const ID_LENGTH = 10;
const ID_SHAPE = /^[a-z0-9]{10}$/;
const recentMarks: Partial<Record<MarkKind, LRUCache<string, string>>> = {};

function digest(text: string): string {
  const number = parseInt(hash('sha1', text).slice(0, 13), 16);
  return number.toString(36).padStart(ID_LENGTH, '0').slice(-ID_LENGTH);
}

export function markPrefix(kind: MarkKind): string {
  return `_${KIND_LETTERS[kind]}`;
}

/** It depends on the name alone, so it survives a rebuild. A library's id, unlike a name, is taken exactly. */
export function markOf(kind: MarkKind, name: string): string {
  const recent = (recentMarks[kind] ??= new LRUCache({ max: 4000 }));
  let mark = recent.get(name);
  if (!mark) recent.set(name, (mark = markPrefix(kind) + digest(kind === 'library' ? name : foldName(name))));
  return mark;
}

/** The id of an author, series or tag. */
export function nameId(name: string): string {
  return idOfMark(markOf('author', name));
}

/** The marks that a value given as "an id or a name" may stand for. */
export function marksOfIdOrName(kind: MarkKind, value: string): string[] {
  return ID_SHAPE.test(value) ? [markPrefix(kind) + value, markOf(kind, value)] : [markOf(kind, value)];
}

export function idOfMark(mark: string): string {
  return mark.slice(-ID_LENGTH);
}

/** Calibre nests tags with dots: `Fiction.Horror.Gothic` lies under `Fiction` and `Fiction.Horror`. */
export function parentTags(tag: string): string[] {
  return tag.includes('.')
    ? [...tag.matchAll(/(?<=.)\.(?=[^\s.])/g)].slice(0, 8).map(({ index }) => tag.slice(0, index))
    : [];
}
