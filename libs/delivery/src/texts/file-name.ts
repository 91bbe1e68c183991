import type { Book } from '@anaquel/catalog';
import { cut } from './cut';

/** Telegram cuts what stands before the last dot to this; it also fits every file system's 255 bytes. */
const MAX_STEM = 64;
const MAX_AUTHOR = 24;

/** Without what Windows forbids, or what would turn the name's direction. */
function clean(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\s<>:"/\\|?*]+/gu, ' ')
    .replace(/^[. ]+/, '')
    .trimEnd();
}

/** `Title - Author.epub`, from the metadata, since names on disk are often shortened to ASCII. */
export function fileNameOf(book: Pick<Book, 'id' | 'title' | 'authors'>, format: string): string {
  const extension = clean(format);
  const room = MAX_STEM - (extension.lastIndexOf('.') + 1);
  const title = clean(book.title) || book.id;
  const author = cut(clean(book.authors[0]?.name ?? ''), Math.max(MAX_AUTHOR, room - title.length - 3), '');
  const suffix = author && ` - ${author}`;
  const stem = (cut(title, room - suffix.length, '') || book.id) + suffix;
  return `${stem.replace(/(?<![. ])[. ]+$/, '')}.${extension}`;
}
