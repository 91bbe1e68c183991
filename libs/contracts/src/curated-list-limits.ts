// Apart from the schemas, so that the Mini App can import them without zod.

export const MAX_LISTS = 50;
export const MAX_LIST_BOOKS = 500;
export const MAX_LIST_NAME_LENGTH = 80;
export const MAX_LIST_NOTE_LENGTH = 500;

/** The refusals that interfaces word for the reader, each with the limit that it names, if any. */
export const LIST_REFUSALS = {
  'list-not-found': null,
  'list-not-yours': null,
  'list-name-taken': null,
  'group-admins-only': null,
  'too-many-lists': MAX_LISTS,
  'list-full': MAX_LIST_BOOKS,
};
export type ListRefusal = keyof typeof LIST_REFUSALS;

export function isListRefusal(code: string): code is ListRefusal {
  return Object.keys(LIST_REFUSALS).includes(code);
}
