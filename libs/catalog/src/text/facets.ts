import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { foldName } from './fold';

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
  /** `Fiction`, for a book tagged `Fiction.Horror`. */
  parentTag: 'u',
  /** One of a record's `bars`, or a parent of one. */
  bar: 'x',
  /** `pt`, for a book in `pt-BR`. */
  parentLanguage: 'm',
};
export type FacetKind = keyof typeof KIND_LETTERS;

const ID_LENGTH = 10;
const ID_SHAPE = /^[a-z0-9]{10}$/;
const recentFacets: Partial<Record<FacetKind, LRUCache<string, string>>> = {};

function digest(text: string): string {
  const number = parseInt(hash('sha1', text).slice(0, 13), 16);
  return number.toString(36).padStart(ID_LENGTH, '0').slice(-ID_LENGTH);
}

export function facetPrefix(kind: FacetKind): string {
  return `_${KIND_LETTERS[kind]}`;
}

/** It depends on the name alone, so it survives a rebuild. A library's id, unlike a name, is taken exactly. */
export function facetOf(kind: FacetKind, name: string): string {
  const recent = (recentFacets[kind] ??= new LRUCache({ max: 4000 }));
  let facet = recent.get(name);
  if (!facet)
    recent.set(name, (facet = facetPrefix(kind) + digest(kind === 'library' ? name : foldName(name))));
  return facet;
}

/** The id of an author, series or tag. */
export function nameId(name: string): string {
  return idOfFacet(facetOf('author', name));
}

/** The facets that a value given as "an id or a name" may stand for. */
export function facetsOfIdOrName(kind: FacetKind, value: string): string[] {
  return ID_SHAPE.test(value) ? [facetPrefix(kind) + value, facetOf(kind, value)] : [facetOf(kind, value)];
}

export function idOfFacet(facet: string): string {
  return facet.slice(-ID_LENGTH);
}

/** Calibre nests tags with dots: `Fiction.Horror.Gothic` lies under `Fiction` and `Fiction.Horror`. */
export function parentTags(tag: string): string[] {
  return tag.includes('.')
    ? [...tag.matchAll(/(?<=.)\.(?=[^\s.])/g)].slice(0, 8).map(({ index }) => tag.slice(0, index))
    : [];
}
