import { decodeXml, named, type OpenFile, parseXml, textOf, ZipArchive } from '@anaquel/formats';
import type { FileReading } from './format-reader';
import { MAX_METADATA_BYTES } from './limits';
import { splitAuthors, splitTags } from './lists';
import { isPlaceholder } from './placeholders';

/** DOCX and ODT, which both keep Dublin Core fields in one entry. Their dates are the file's, not the book's. */
export function readOfficeDocument(file: OpenFile): FileReading {
  const zip = new ZipArchive(file);
  const entry = zip.find('docProps/core.xml') ?? zip.find('meta.xml');
  const elements = entry ? parseXml(decodeXml(zip.read(entry, MAX_METADATA_BYTES))) : [];
  const title = textOf(elements, 'title');
  // Word processors fill in the account's name unasked, so it counts only where somebody typed a title too.
  const author =
    !isPlaceholder(title ?? '') && (textOf(elements, 'initial-creator') ?? textOf(elements, 'creator'));
  return {
    title,
    authors: author ? splitAuthors(author) : [],
    tags: [...named(elements, 'keywords'), ...named(elements, 'keyword')].flatMap(({ text }) =>
      splitTags(text),
    ),
    language: textOf(elements, 'language'),
    description: textOf(elements, 'description'),
  };
}
