import { conversionsOf, convertibleFormats } from '@anaquel/convert';

/** One of a book's files, as its library has it. */
export interface BookFile {
  /** Lower case: `epub`, `fb2.zip`. */
  format: string;
  /** The path from the book's folder: mostly a bare name. */
  name: string;
  /** The book is this entry of the zip archive `name`, and `size` is its size unpacked. */
  entry?: string;
  /** `name` is an EPUB kept as a folder, as by Apple Books, and `size` is the sum of its files. */
  unpacked?: true;
  size: number;
  /** Changes whenever the bytes may have. */
  version: string;
}

/** A file that a reader can ask for: `source` itself or, if `converted`, what is made from it. */
export interface Offer {
  format: string;
  source: BookFile;
  converted: boolean;
}

/** One for each format: the library's own files, in their order, and then what can be made from them. */
export function offersOf({ files }: { files: BookFile[] }): Offer[] {
  const offers = files.map((source): Offer => ({ format: source.format, source, converted: false }));
  for (const source of convertibleFormats().flatMap((from) =>
    files.filter(({ format }) => format === from),
  )) {
    for (const format of conversionsOf(source.format)) {
      if (!offers.some((offer) => offer.format === format)) offers.push({ format, source, converted: true });
    }
  }
  return offers;
}

export interface FormatWish {
  /** This one or none. */
  format?: string;
  /** This one if it can be had, and otherwise the first. */
  preferred?: string | null;
}

export function chooseOffer(offers: Offer[], { format, preferred }: FormatWish): Offer | undefined {
  const wanted = (format ?? preferred)?.toLowerCase();
  return offers.find((offer) => offer.format === wanted) ?? (format === undefined ? offers[0] : undefined);
}

export function chooseFile(book: { files: BookFile[] }, wish: FormatWish): Offer | undefined {
  return chooseOffer(offersOf(book), wish);
}
