import { type Addition, type AdditionRefusal, MAX_UPLOAD_BYTES } from '@anaquel/contracts';
import PQueue from 'p-queue';
import { useSyncExternalStore } from 'react';
import { codeOf } from '../../api/client';
import { refresh } from '../../api/query-client';
import { upload } from '../../api/upload';

const AT_ONCE = 3;
const REFUSALS: AdditionRefusal[] = ['not-a-book', 'damaged', 'too-large', 'no-room'];

export interface Upload extends Partial<Omit<Addition, 'outcome'>> {
  file: File;
  /** From 0 to 1. */
  progress: number;
  /** Absent until it has ended. */
  outcome?: Addition['outcome'] | AdditionRefusal | 'failed';
}

/** Outside any page, so that files go on leaving while the reader looks at a book. */
let uploads: Upload[] = [];
const listeners = new Set<() => void>();
const queue = new PQueue({ concurrency: AT_ONCE });

const askBeforeLeaving = (event: Event): void => event.preventDefault();
queue.on('active', () => addEventListener('beforeunload', askBeforeLeaving));
queue.on('idle', () => removeEventListener('beforeunload', askBeforeLeaving));

function publish(next: Upload[]): void {
  uploads = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

async function send(file: File): Promise<void> {
  const note = (news: Partial<Upload>): void =>
    publish(uploads.map((entry) => (entry.file === file ? { ...entry, ...news } : entry)));
  note({ progress: 0, outcome: undefined });
  if (file.size > MAX_UPLOAD_BYTES) return note({ outcome: 'too-large' });
  try {
    note(
      await queue.add(() =>
        upload('POST /inbox', { name: file.name }, file, (progress) => note({ progress })),
      ),
    );
    void refresh('GET /revision', 'GET /books');
  } catch (error) {
    note({ outcome: REFUSALS.find((code) => codeOf(error) === code) ?? 'failed' });
  }
}

/** Also tries a file again. */
export function addFiles(files: File[]): void {
  const fresh = files.filter((file) => !uploads.some((entry) => entry.file === file));
  publish([...uploads, ...fresh.map((file) => ({ file, progress: 0 }))]);
  for (const file of files) void send(file);
}

/** A book that was edited or removed is no longer what its row says. */
export function forgetUpload(bookId: string): void {
  publish(uploads.filter(({ book }) => book?.id !== bookId));
}

export function useUploads(): Upload[] {
  return useSyncExternalStore(subscribe, () => uploads);
}
