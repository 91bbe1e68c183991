import { MAX_LIST_BOOKS, MAX_LISTS } from './constants';

/** The refusals that interfaces word for the reader, each with the limit that it names, if any. */
export const LIST_REFUSALS = {
  'list-not-found': null,
  'list-not-yours': null,
  'list-name-taken': null,
  'group-admins-only': null,
  'too-many-lists': MAX_LISTS,
  'list-full': MAX_LIST_BOOKS,
};
type ListRefusal = keyof typeof LIST_REFUSALS;

export function isListRefusal(code: string): code is ListRefusal {
  return Object.keys(LIST_REFUSALS).includes(code);
}
