import type { BookItem, Filters } from '@anaquel/contracts';
import { resource } from './query-client';

export const filtersQuery = resource<Filters>('/filters');

/** Books whose row or cover was just opened, so that their page can appear before its answer. */
export const openedBooks = new Map<string, BookItem>();
