import type { Archive } from './open-archive';

export const IMAGE_NAME = /\.(?:jpe?g|png|gif|webp|avif|svg)$/i;

let pageOrder: Intl.Collator | undefined;

/** A comic's pictures in reading order, which is that of their names, with 2 before 10. */
export function comicPages(archive: Archive): string[] {
  pageOrder ??= new Intl.Collator('en', { numeric: true });
  return archive.names(IMAGE_NAME).sort(pageOrder.compare);
}
