import { opendir } from 'node:fs/promises';
import { hostname } from 'node:os';
import { BotIdentity, messageOf, OwnerError, type Settings } from '@anaquel/platform';
import { Logger } from '@nestjs/common';
import type { RunJob } from '../queue/job';
import type { Sender } from '../sender';
import { Consumer } from './consumer';

/** A worker with a wrong path would take jobs only to fail them. */
async function checkMounts(mounts: string[]): Promise<void> {
  for (const mount of mounts) {
    const folder = await opendir(mount).catch((error: unknown) => {
      throw new OwnerError(`Cannot read the library ${mount} (${messageOf(error)}). Check LIBRARY_PATH.`);
    });
    await folder.close();
  }
}

/** Starts taking uploads from Redis. Resolves with the function that stops it. */
export async function startUploadWorker(settings: Settings, sender: Sender): Promise<() => Promise<void>> {
  const { REDIS_URL: url, UPLOAD_CONCURRENCY: upload, LIBRARY_PATH: mounts } = settings;
  const botId = new BotIdentity(settings).id;
  if (!url) throw new OwnerError("A worker needs REDIS_URL, the address of the server's Redis.");
  if (botId === null) throw new OwnerError("A worker needs TELEGRAM_BOT_TOKEN, the same as the server's.");
  if (upload === 0) throw new OwnerError('A worker needs an UPLOAD_CONCURRENCY of 1 or more.');
  await checkMounts(mounts);

  const logger = new Logger('Worker');
  const consumer = new Consumer(sender, mounts);
  const run: RunJob = async (job, signal) => {
    const outcome = await consumer.run(job, signal);
    if ('detail' in outcome) logger.warn(`Job ${job.id} did not go through: ${outcome.detail}`);
    else logger.log(`Job ${job.id}: ${outcome.kind}`);
    return outcome;
  };

  const [{ BullConsumer }, { redisFault }] = await Promise.all([
    import('../queue/bull-consumer'),
    import('../queue/redis-reports'),
  ]);
  const name = `${hostname().replace(/[^\w.-]/g, '_')}:${process.pid}`;
  const bull = new BullConsumer({ address: { url, botId }, name, concurrency: { upload }, run });
  let warned = false;
  bull.redis.on('ready', () => {
    warned = false;
    logger.log(`Ready for uploads, ${upload} at a time`);
  });
  bull.redis.on('error', (error) => {
    if (!warned) logger.warn(`Cannot reach Redis (${redisFault(error)}). Check REDIS_URL; trying again.`);
    warned = true;
  });
  return () => bull.close(settings.SHUTDOWN_SECONDS * 1000);
}
