import { ALL_LANGUAGES, type BookItem, type NameCount, type Page } from '@anaquel/contracts';
import { keepPreviousData, type UseQueryOptions } from '@tanstack/react-query';
import { resource } from './query-client';

export const filtersQuery = resource('GET /filters');

/** The most used tags that match. The old ones stay while the new ones load. */
export function tagsQuery(q: string, limit: number): UseQueryOptions<Page<NameCount>> {
  return {
    ...resource('GET /tags', { q, sort: 'books', limit, language: ALL_LANGUAGES }),
    placeholderData: keepPreviousData,
  };
}

/** Books whose row or cover was just opened, so that their page can appear before its answer. */
export const openedBooks = new Map<string, BookItem>();
