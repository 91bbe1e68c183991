import type { Book } from '@anaquel/catalog';
import { type Offer, offersOf } from '@anaquel/files';

/** What a Kobo opens, best first. */
const KOBO_FORMATS = ['kepub', 'epub', 'pdf', 'cbz', 'cbr', 'mobi', 'txt'];
/** A Kindle's browser downloads only its own formats. */
const OTHER_FORMATS = [...KOBO_FORMATS, 'azw3', 'azw', 'prc'];
const ALWAYS_CONVERTED = ['kepub', 'epub'];

interface Device {
  preferredFormat: string | null;
  isKobo: boolean;
}

/** The files that an e-reader can open, the reader's own format first. A book with none offers what it has. */
export function inkOffers(book: Pick<Book, 'files'>, { preferredFormat, isKobo }: Device): Offer[] {
  const offers = offersOf(book);
  const opens = isKobo ? KOBO_FORMATS : OTHER_FORMATS;
  const preferred = preferredFormat && (!isKobo || opens.includes(preferredFormat)) ? [preferredFormat] : [];
  const usable = [...new Set([...preferred, ...opens])]
    .flatMap((wanted) => offers.filter(({ format }) => format === wanted))
    .filter(({ format, converted }) => !converted || [...preferred, ...ALWAYS_CONVERTED].includes(format));
  return usable.length > 0 ? usable : offers;
}
