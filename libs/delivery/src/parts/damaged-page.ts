import { type Locale, translator } from '@anaquel/i18n';
import { escapeUTF8 } from 'entities/escape';
import type { Part } from './unpacking/unpacked-book';

/** Stands in for a section that cannot be read, so that the reader can turn past it. */
export async function damagedPage(locale: Locale): Promise<Part> {
  const text = escapeUTF8((await translator(locale, 'reader'))('problems.page'));
  const page = `<html xmlns="http://www.w3.org/1999/xhtml" data-reader-page=""><head/><body><p>${text}</p></body></html>`;
  return { type: 'application/xhtml+xml', bytes: Buffer.from(page), isStandIn: true };
}
