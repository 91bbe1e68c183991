import { FileFault, firstNamed, type OpenFile, parseXml, textOf, tooLarge } from '@anaquel/formats';
import type { FileReading } from './format-reader';
import { MAX_PDF_BYTES_READ, MAX_PDF_SECONDS } from './limits';
import { splitAuthors, splitTags } from './lists';
import { isPlaceholder } from './placeholders';

/** Small, because PDF.js visits every page of a flat page tree, and a scanned book has them far apart. */
const CHUNK_BYTES = 4096;
const END_BYTES = 65_536;

interface PdfMetadata {
  info: object;
  metadata: { getRaw(): unknown } | null;
}

function strings(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === 'string' && !isPlaceholder(item));
}

/** The information dictionary first, then XMP. The dates in both are the file's, not the book's. */
function describe({ info, metadata }: PdfMetadata): FileReading {
  const stated = (key: string): string[] => strings((info as Record<string, unknown>)[key]);
  // PDF.js's own reading of XMP runs a title's translations together.
  const elements = parseXml(strings(metadata?.getRaw())[0] ?? '');
  const xmp = (name: string): string[] => {
    const field = firstNamed(elements, name);
    return strings(field?.children[0]?.children.map(({ text }) => text) ?? field?.text);
  };
  const series = firstNamed(elements, 'series')?.children;
  const creators = xmp('creator');
  const authors = creators.length > 1 || stated('Author').length === 0 ? creators : stated('Author');
  return {
    title: stated('Title')[0] ?? xmp('title')[0],
    authors: authors.flatMap(splitAuthors),
    series: textOf(series, 'value'),
    seriesIndex: textOf(series, 'series_index'),
    tags: [...stated('Keywords'), ...xmp('subject')].flatMap(splitTags),
    publisher: xmp('publisher')[0],
    language: xmp('language')[0] ?? stated('Language')[0],
    description: stated('Subject')[0] ?? xmp('description')[0],
    identifiers: xmp('isbn').map((isbn) => ['isbn', isbn]),
  };
}

/** PDF.js's range reader calls `Iterator.prototype.find`, which Node 20 lacks. */
function supplyIteratorFind(): void {
  const prototype = Object.getPrototypeOf(Object.getPrototypeOf([].values())) as { find?: unknown };
  prototype.find ??= function (this: Iterable<unknown>, accepts: (value: unknown) => boolean): unknown {
    return [...this].find(accepts);
  };
}

/** PDF.js asks for the ranges it needs, so a large file is not read whole. */
async function loadMetadata(file: OpenFile, start: number): Promise<PdfMetadata> {
  const pdfjs = await (await import('unpdf')).getResolvedPDFJS();
  supplyIteratorFind();
  let refuse!: (error: unknown) => void;
  const refusal = new Promise<never>((_, reject) => (refuse = reject));
  const tooSlow = (): void =>
    refuse(new FileFault('too-slow', `The PDF took longer than the limit of ${MAX_PDF_SECONDS} seconds.`));
  const deadline = performance.now() + MAX_PDF_SECONDS * 1000;
  let bytesRead = 0;

  const range = new pdfjs.PDFDataRangeTransport(file.size - start, null);
  range.requestDataRange = (begin, end) => {
    bytesRead += end - begin;
    if (bytesRead > MAX_PDF_BYTES_READ) return refuse(tooLarge("The PDF's structure", MAX_PDF_BYTES_READ));
    // PDF.js runs on promises alone, which can keep the timer from firing.
    if (performance.now() > deadline) return tooSlow();
    Promise.resolve()
      .then(() => range.onDataRange(begin, new Uint8Array(file.read(start + begin, end - begin))))
      .catch(refuse);
  };
  const options = { rangeChunkSize: CHUNK_BYTES, disableAutoFetch: true, disableStream: true, verbosity: 0 };
  const task = pdfjs.getDocument({ range, ...options });
  const timer = setTimeout(tooSlow, MAX_PDF_SECONDS * 1000);
  try {
    return await Promise.race([task.promise.then((document) => document.getMetadata()), refusal]);
  } finally {
    clearTimeout(timer);
    task.destroy().catch(() => undefined);
  }
}

export async function readPdf(file: OpenFile, name: string): Promise<FileReading> {
  const start = file.read(0, 1024).indexOf('%PDF-');
  if (start < 0) throw new FileFault('damaged', 'The file is not a PDF.');
  // Viewers can often show what there is of it, so it is still offered.
  if (!file.readEnd(END_BYTES).includes('%%EOF')) {
    throw new FileFault('bad-metadata', 'The PDF has no end marker and is probably truncated.');
  }
  try {
    return { ...describe(await loadMetadata(file, start)), cover: { kind: 'pdf-page', file: name } };
  } catch (error) {
    if (error instanceof Error && error.name === 'PasswordException') {
      throw new FileFault('encrypted', 'The PDF is protected by a password.');
    }
    throw error;
  }
}
