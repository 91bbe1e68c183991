import { type MarkContent, MAX_CHAPTER_LENGTH } from '@anaquel/contracts';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { resource } from '../../../api/query-client';
import { useMe } from '../../../api/session';
import { toast } from '../../../ui/toast';
import { newId } from './ids';
import { outboxOf } from './outbox';

export type OwnMark = MarkContent & { id: string };

export interface Marks {
  /** In the book's order. */
  all: OwnMark[];
  add(content: MarkContent): string;
  change(id: string, content: MarkContent): void;
  remove(id: string): void;
}

/** The server's marks, under this page's own changes, whether or not those have been saved yet. */
export function useMarks(bookId: string): Marks {
  const outbox = outboxOf(useMe().id);
  const { data } = useQuery({ ...resource('GET /books/:id/marks', { id: bookId }), gcTime: 0 });
  const [changes, setChanges] = useState<[string, MarkContent | null][]>(() =>
    outbox.waiting(bookId).flatMap((change) => ('markId' in change ? [[change.markId, change.mark]] : [])),
  );
  useEffect(
    () =>
      outbox.listen({
        refused(change, error) {
          if ('markId' in change) setChanges((old) => old.filter(([id]) => id !== change.markId));
          toast(error);
        },
      }),
    [outbox],
  );
  const all = useMemo(() => {
    const marks = new Map([...(data?.items ?? []).map((mark) => [mark.id, mark] as const), ...changes]);
    return [...marks]
      .flatMap(([id, mark]) => (mark ? [{ ...mark, id }] : []))
      .sort((a, b) => a.progress - b.progress);
  }, [data, changes]);

  function set(markId: string, mark: MarkContent | null): string {
    setChanges((old) => [...old.filter(([id]) => id !== markId), [markId, mark]]);
    outbox.add({ bookId, markId, mark });
    return markId;
  }
  const add: Marks['add'] = (mark) =>
    set(newId(), { ...mark, chapter: mark.chapter?.slice(0, MAX_CHAPTER_LENGTH) });
  return { all, add, change: set, remove: (id) => set(id, null) };
}
