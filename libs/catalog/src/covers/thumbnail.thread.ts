// The entry point of the thumbnail process: see ThumbnailProcess.
import { messageOf } from '@anaquel/platform';
import sharp from 'sharp';
import { coverBytes } from './cover-bytes';
import { BOXES, type ThumbnailJob, type ThumbnailOutcome } from './thumbnail-job';

const MAX_PIXELS = 50_000_000;

async function makeThumbnail({ path, cover, size }: ThumbnailJob): Promise<ThumbnailOutcome> {
  try {
    // Many covers are slightly damaged, and still show.
    const jpeg = await sharp(coverBytes(path, cover), {
      limitInputPixels: MAX_PIXELS,
      failOn: 'none',
      autoOrient: true,
    })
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
process.on('message', (job: ThumbnailJob) => {
  void makeThumbnail(job).then((outcome) => process.send?.({ id: job.id, outcome }));
});
process.on('disconnect', () => process.exit());
