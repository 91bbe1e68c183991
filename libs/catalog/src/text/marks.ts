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
const recentIds = new LRUCache<string, string>({ max: 10_000 });

function digest(text: string): string {
  const number = parseInt(hash('sha1', text).slice(0, 13), 16);
  return number.toString(36).padStart(ID_LENGTH, '0').slice(-ID_LENGTH);
}

/** The id of an author, series or tag. It depends on the name alone, so it survives a rebuild. */
export function nameId(name: string): string {
  let id = recentIds.get(name);
  if (!id) recentIds.set(name, (id = digest(foldName(name))));
  return id;
}

export function markPrefix(kind: MarkKind): string {
  return `_${KIND_LETTERS[kind]}`;
}

export function markOf(kind: MarkKind, name: string): string {
  // Library ids that differ in case alone are different libraries.
  return markPrefix(kind) + nameId(kind === 'library' ? Buffer.from(name).toString('hex') : name);
}

/** The marks that a value given as "an id or a name" may stand for. */
export function marksOfIdOrName(kind: MarkKind, value: string): string[] {
  return ID_SHAPE.test(value) ? [markPrefix(kind) + value, markOf(kind, value)] : [markOf(kind, value)];
}

export function idOfMark(mark: string): string {
  return mark.slice(-ID_LENGTH);
}
