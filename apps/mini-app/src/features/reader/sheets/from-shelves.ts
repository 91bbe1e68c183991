import i18next from 'i18next';
import { lazyPart } from '../../../ui/lazy-part';

// These belong to the shelves, and the first page does not wait for them.

export const Finished = lazyPart(async () => {
  const [code] = await Promise.all([import('../../reading/finished'), i18next.loadNamespaces('reading')]);
  return code.Finished;
});

export const NotesActions = lazyPart(async () => {
  const [code] = await Promise.all([
    import('../../reading/notes-actions'),
    i18next.loadNamespaces('reading'),
  ]);
  return code.NotesActions;
});
