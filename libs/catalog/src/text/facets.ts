import { hash } from 'node:crypto';
import { nameIdentity } from './fold';
import { remembering } from './remembering';

/**
 * A facet is a reserved token that says that a book has some author, tag, format and so on. Facets are in
 * both indexes, so filters and permissions apply while candidates are chosen. Folding never yields one.
 */
const KIND_LETTERS = {
  author: 'a',
  series: 's',
  tag: 't',
  language: 'l',
  format: 'f',
  library: 'b',
  /** `Fiction`, for a book tagged `Fiction.Horror` but not `Fiction`. */
  parentTag: 'u',
  /** `Fiction`, for a book tagged both. Kept apart so that a branch's books are its tag's plus its `parentTag`'s. */
  tagAndParent: 'v',
  /** One of a record's `bars`, or a beginning of a tag that is no parent of it but bars it all the same. */
  bar: 'x',
  /** `pt`, for a book in `pt-BR`. */
  parentLanguage: 'm',
  noLanguage: 'n',
  /** A custom column in which the book has a value. */
  column: 'c',
};
export type FacetKind = keyof typeof KIND_LETTERS;

const PREFIX_LENGTH = 2;
const ID_LENGTH = 10;
const HALF_ID = 36 ** (ID_LENGTH / 2);
const REMEMBERED_NAMES = 4000;

/** In halves, since only a small integer is written in base 36 quickly. */
function digest(text: string): string {
  const number = parseInt(hash('sha1', text).slice(0, 13), 16);
  const half = (digits: number): string => ((digits % HALF_ID) | 0).toString(36).padStart(ID_LENGTH / 2, '0');
  return half(Math.floor(number / HALF_ID)) + half(number);
}

export function facetPrefix(kind: FacetKind): string {
  return `_${KIND_LETTERS[kind]}`;
}

const facetMakers: Partial<Record<FacetKind, (name: string) => string>> = {};

function facetMaker(kind: FacetKind): (name: string) => string {
  const identity = kind === 'library' ? String : nameIdentity;
  return remembering(REMEMBERED_NAMES, (name) => facetPrefix(kind) + digest(identity(name)));
}

/** It depends on the name alone, so it survives a rebuild. A library's id, unlike a name, is taken exactly. */
export function facetOf(kind: FacetKind, name: string): string {
  return (facetMakers[kind] ??= facetMaker(kind))(name);
}

/** The id of an author, series or tag. */
export function nameId(name: string): string {
  return idOfFacet(facetOf('author', name));
}

export function idOfFacet(facet: string): string {
  return facet.slice(PREFIX_LENGTH);
}

/** A book's first facet of a kind, as SQL on a column of facets. It stops short of a series' part. */
export function facetSql(kind: FacetKind, column: string): string {
  return `substr(${column}, instr(${column}, '${facetPrefix(kind)}'), ${PREFIX_LENGTH + ID_LENGTH})`;
}

/** A language, with its regions. */
export function languageFacets(language: string): string[] {
  return [facetOf('language', language), facetOf('parentLanguage', language)];
}

/** Unrelated series of one name have that name's id, followed by an author's id: the part. */
export function partOfSeries(id: string): string | undefined {
  return id.slice(ID_LENGTH) || undefined;
}

export function wholeSeriesId(id: string): string {
  return id.slice(0, ID_LENGTH);
}

/** The name that a custom column's facet and id are made from. */
export function columnName(libraryId: string, heading: string): string {
  return `${libraryId}:${heading}`;
}

/** Whatever comes before a dot. Barring any of these bars the tag. */
export function tagBeginnings(tag: string): string[] {
  return tag.includes('.')
    ? [...tag.matchAll(/(?<=.)\.(?=[^\s.])/g)].slice(0, 8).map(({ index }) => tag.slice(0, index))
    : [];
}

/** Calibre nests tags with dots: `Fiction.Horror` lies under `Fiction`. Those of `U.S.`, `2.0` and `(Ph.D)` nest nothing. */
export function parentTags(tag: string): string[] {
  return tagBeginnings(tag).filter(
    (parent) =>
      !/(?:^|[^\p{L}\p{N}])[A-Za-z]$|\([^)]*$/u.test(parent) &&
      !/^(?:\d\.\d|.\.[^\p{L}\p{N}])/u.test(tag.slice(parent.length - 1)),
  );
}
