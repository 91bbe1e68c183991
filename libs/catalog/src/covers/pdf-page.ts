import { MEGABYTE, type OpenFile } from '@anaquel/formats';
import sharp from 'sharp';
import { BOXES } from './thumbnail-job';

/** PDFium takes its input whole, in memory. */
const MAX_PDF_BYTES = 100 * MEGABYTE;

/** A PDF's first page, as a picture that fills the largest thumbnail. */
export async function firstPageOf(file: OpenFile): Promise<Buffer> {
  const bytes = file.readAll(MAX_PDF_BYTES);
  const { PDFiumLibrary } = await import('@hyzyla/pdfium');
  // An instance for each file, since WebAssembly's memory never shrinks.
  const page = (await (await PDFiumLibrary.init()).loadDocument(bytes)).getPage(0);
  const { originalWidth, originalHeight } = page.getOriginalSize();
  const scale = Math.min(BOXES.large.width / originalWidth, BOXES.large.height / originalHeight);
  const { data, width, height } = await page.render({ scale, render: 'bitmap' });
  return sharp(data, { raw: { width, height, channels: 4 } })
    .png({ compressionLevel: 0 })
    .toBuffer();
}
