import { type DataFolder, findRunningServer, messageOf, type Settings } from '@anaquel/platform';
import { Redis } from 'ioredis';
import { failure, type Finding, ok, PATIENCE_MS, warning } from './finding';

export async function* checkPublicUrl(
  folder: DataFolder,
  { PUBLIC_URL }: Settings,
  isRunning: boolean,
): AsyncGenerator<Finding, void, void> {
  if (!PUBLIC_URL) return yield ok('None is set, so the bot has no Mini App button and no download links');
  if (!isRunning)
    return yield warning('Not tried, since the server is not answering', 'Start it and run this again.');
  const fix = "Point your tunnel or reverse proxy at this server's port, or correct PUBLIC_URL.";
  try {
    yield (await findRunningServer(folder, PUBLIC_URL))
      ? ok(`${PUBLIC_URL} answers`)
      : failure(`What answers at ${PUBLIC_URL} is not this server`, fix);
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    yield failure(`${PUBLIC_URL} cannot be reached from here (${cause})`, fix);
  }
}

export async function* checkRedis({ REDIS_URL }: Settings): AsyncGenerator<Finding, void, void> {
  if (!REDIS_URL) return yield ok('None is set, so the queue runs inside the server');
  const { host } = new URL(REDIS_URL);
  const redis = new Redis(REDIS_URL, {
    connectTimeout: PATIENCE_MS,
    commandTimeout: PATIENCE_MS,
    retryStrategy: () => null,
  });
  let cause: unknown;
  redis.on('error', (error) => (cause ??= error));
  try {
    const policy = /maxmemory_policy:(\S+)/.exec(await redis.info('memory'))?.[1] ?? 'noeviction';
    yield policy === 'noeviction'
      ? ok(`${host} answers`)
      : warning(`${host} may evict jobs (${policy})`, 'Set "maxmemory-policy noeviction" in Redis.');
  } catch (error) {
    const fix = 'Start Redis, correct REDIS_URL, or unset it to run the queue inside the server.';
    yield failure(`${host} cannot be used (${messageOf(cause ?? error)})`, fix);
  } finally {
    redis.disconnect();
  }
}
