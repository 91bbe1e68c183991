import type { BookPage } from '@anaquel/contracts';
import { useState } from 'react';
import { type Pages, usePages } from '../../api/use-pages';
import { useVisitId } from '../../ui/visit';
import type { Search } from './search-state';

interface Works {
  pages: Pages<BookPage>;
  firstPage: BookPage | undefined;
  /** The words that the rows on screen answer, which are not yet those typed since. */
  answered: string | undefined;
  /** The same, as the server corrected them. */
  marked: string | undefined;
}

/** The books that a search or a filter finds, one row for each work. */
export function useWorks(search: Search & { author?: string; series?: string }): Works {
  const q = search.q?.trim() ? search.q : undefined;
  const visit = useVisitId();
  // A shuffled list keeps its order through Back and a reload.
  const seed = search.sort === 'random' ? visit : undefined;
  const pages = usePages('GET /books', { ...search, q, seed, group: 'works' });
  const firstPage = pages.data?.pages[0];

  const [answered, setAnswered] = useState(q);
  if (!pages.isPlaceholderData && answered !== q) setAnswered(q);
  return { pages, firstPage, answered, marked: firstPage?.correctedQuery ?? answered };
}
