import { type Book, fold } from '@anaquel/catalog';
import { fileNameOf } from '@anaquel/files';

/** In plain ASCII, because a browser or a proxy that escaped it anew would break a link's signature. */
export function urlFileNameOf({ id, title }: Book, format: string): string {
  const words = fold(title).match(/[a-z0-9]+/g) ?? [];
  return fileNameOf({ id, title: words.join('-').slice(0, 60), authors: [] }, format);
}
