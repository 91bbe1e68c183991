import { ALL_LANGUAGES } from '@anaquel/contracts';
import type { AddressState } from '../../ui/use-address-state';

/** Named as `GET /api/books` names them. */
export const SEARCH_FIELDS = ['q', 'language', 'format', 'tag', 'library', 'sort'] as const;

export type Search = AddressState<(typeof SEARCH_FIELDS)[number]>;

export function isFiltered({ language, format, tag, library }: Search): boolean {
  return Boolean((language !== ALL_LANGUAGES && language) || format || tag || library);
}

export interface SearchProps {
  search: Search;
  change: (changes: Search) => void;
}
