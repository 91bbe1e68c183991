import { answerRequests, messageOf } from '@anaquel/platform';
import sharp, { type Metadata } from 'sharp';
import { coverBytes } from './cover-bytes';
import { BOXES, type ThumbnailJob, type ThumbnailOutcome } from './thumbnail-job';

const MAX_PIXELS = 50_000_000;
/** What 400 MB leave for one image, beside the server and this process. */
const MAX_DECODING_BYTES = 160_000_000;
/** Measured, for the decoders that hold a whole image. */
const BYTES_PER_PIXEL: Partial<Record<Metadata['format'], number>> = { gif: 6, webp: 6, heif: 19 };

/** A plain JPEG or PNG is shrunk as it is read. A progressive one is held whole. */
function decodingBytes({
  format,
  width,
  height,
  channels,
  depth,
  isProgressive,
  chromaSubsampling,
}: Metadata): number {
  const samples = chromaSubsampling === '4:2:0' ? channels / 2 : channels;
  const sampleBytes = format === 'jpeg' || depth === 'ushort' ? 2 : 1;
  return width * height * (BYTES_PER_PIXEL[format] ?? (isProgressive ? samples * sampleBytes : 0));
}

async function makeThumbnail({ path, cover, size }: ThumbnailJob): Promise<ThumbnailOutcome> {
  try {
    const bytes = await coverBytes(path, cover);
    // Many covers are slightly damaged, and still show.
    const image = sharp(bytes, { limitInputPixels: MAX_PIXELS, failOn: 'none', autoOrient: true });
    if (bytes.length + decodingBytes(await image.metadata()) > MAX_DECODING_BYTES)
      throw new Error('It needs too much memory. Save it smaller, or as a JPEG that is not progressive.');
    const jpeg = await image
      .resize({ ...BOXES[size], fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' })
      .jpeg({ quality: 84 })
      .toBuffer();
    return { jpeg };
  } catch (error) {
    return { jpeg: null, reason: messageOf(error), lasting: !(error as NodeJS.ErrnoException).syscall };
  }
}

sharp.cache(false);
sharp.concurrency(1);
answerRequests(makeThumbnail);
