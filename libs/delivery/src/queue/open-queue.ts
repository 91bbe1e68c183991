import { BotIdentity, type Settings } from '@anaquel/platform';
import { EmbeddedQueue } from './embedded-queue';
import type { RunJob } from './job';
import type { JobQueue, QueueListener } from './job-queue';

type QueueSettings = Pick<Settings, 'REDIS_URL' | 'UPLOAD_CONCURRENCY' | 'TELEGRAM_BOT_TOKEN'>;

/** BullMQ when there is a Redis, and only then is it loaded. */
export async function openQueue(
  settings: QueueSettings,
  run: RunJob,
  listener: QueueListener,
): Promise<JobQueue> {
  const { REDIS_URL: url, UPLOAD_CONCURRENCY: uploads } = settings;
  const botId = new BotIdentity(settings).id;
  if (!url || botId === null) return new EmbeddedQueue(uploads, run, listener);
  const { BullQueue } = await import('./bull-queue');
  return new BullQueue({ url, botId }, uploads, run, listener);
}
