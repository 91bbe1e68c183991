import type { Book } from '@anaquel/catalog';
import { fileNameOf } from '@anaquel/files';

/** With its extension, short enough for one header line. */
const FOR_POCKETBOOK = { max: 44, lengthOf: (text: string) => text.length };

export interface MailNames {
  attachment: string;
  /** In ASCII, for the subject and the body: Amazon cannot take anything else there. */
  plain: string;
}

/** These rules are those that Calibre follows. */
export async function mailNames(
  { id, title, authors }: Book,
  format: string,
  address: string,
): Promise<MailNames> {
  const { default: toAscii } = await import('any-ascii');
  const ascii = (text: string): string => toAscii(text).replace(/[^\w .()-]+/g, ' ');
  const inAscii = { id, title: ascii(title), authors: authors.map(({ name }) => ({ name: ascii(name) })) };
  // PocketBook takes no comma, and no name folded over two lines, as it would be at a space.
  // Amazon shows the attachment's name as the book's title.
  const attachment = address.endsWith('@pbsync.com')
    ? fileNameOf(inAscii, format, FOR_POCKETBOOK).replaceAll(' ', '_')
    : fileNameOf({ id, title, authors: [] }, format);
  return { attachment, plain: fileNameOf(inAscii, format) };
}
