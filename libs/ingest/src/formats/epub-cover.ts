import { posix } from 'node:path';
import {
  decodeXml,
  entryAt,
  FileFault,
  firstNamed,
  IMAGE_NAME,
  named,
  parseXml,
  type XmlElement,
  type EpubEntries,
} from '@anaquel/formats';

/** A page that only shows a picture is far smaller than this. */
const MAX_COVER_PAGE_BYTES = 4096;

function isImage({ attributes }: XmlElement): boolean {
  return attributes['media-type']?.startsWith('image/') || IMAGE_NAME.test(attributes['href'] ?? '');
}

/** By EPUB 3's property or EPUB 2's `<meta name="cover">`, where some put the path in place of the id. */
export function isDeclaredCover(element: XmlElement, coverId: string | undefined): boolean {
  if (element.name !== 'item') return false;
  const { id, href, properties } = element.attributes;
  const isNamed = coverId !== undefined && (id === coverId || href === coverId);
  return (isNamed || properties?.includes('cover-image') === true) && isImage(element);
}

function pictureOn(zip: EpubEntries, page: string | undefined): string | undefined {
  if (!page || IMAGE_NAME.test(page)) return page;
  try {
    const elements = parseXml(
      decodeXml(zip.read(page, MAX_COVER_PAGE_BYTES)).replace(/<img\b[^<>]*/i, '$&/'),
    );
    const href =
      firstNamed(elements, 'img')?.attributes['src'] ?? firstNamed(elements, 'image')?.attributes['href'];
    return entryAt(zip, page, href);
  } catch (error) {
    if (error instanceof FileFault) return undefined;
    throw error;
  }
}

/** The declared cover, else the picture on the cover page, else an image called "cover", else the one on the first page. */
export function findEpubCover(
  zip: EpubEntries,
  packagePath: string,
  elements: XmlElement[],
  coverId: string | undefined,
): string | undefined {
  const entryOf = (element: XmlElement | undefined): string | undefined =>
    entryAt(zip, packagePath, element?.attributes['href']);
  const declared = entryOf(elements.find((element) => isDeclaredCover(element, coverId)));
  if (declared) return declared;
  const images = zip.names(IMAGE_NAME);
  if (images.length === 0) return undefined;
  const coverPage = named(elements, 'reference').find(
    ({ attributes }) => attributes['type']?.toLowerCase() === 'cover',
  );
  const firstId = firstNamed(elements, 'itemref')?.attributes['idref'];
  const firstPage = named(elements, 'item').find(({ attributes }) => attributes['id'] === firstId);
  return (
    pictureOn(zip, entryOf(coverPage)) ??
    images.find((name) => /(?<!back.?|[a-z]is|re|un)cover/i.test(posix.basename(name))) ??
    pictureOn(zip, entryOf(firstPage))
  );
}
