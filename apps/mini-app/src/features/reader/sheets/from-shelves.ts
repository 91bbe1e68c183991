import { lazyPart, withWords } from '../../../ui/lazy-part';

// These belong to the shelves, and the first page does not wait for them.

export const Finished = lazyPart(
  async () => (await withWords(import('../../reading/finished'), 'reading')).Finished,
);
export const NotesActions = lazyPart(
  async () => (await withWords(import('../../reading/notes-actions'), 'reading')).NotesActions,
);
