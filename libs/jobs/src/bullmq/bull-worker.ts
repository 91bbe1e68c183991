import { Logger } from '@nestjs/common';
import type { Handlers } from '../job';
import { BullConsumer } from './bull-consumer';
import { ignore, type RedisAddress, redisFault, redisNames, type RollCallAnswer, subscribe } from './redis';

/** Takes a server's jobs and answers its roll calls, until the returned function is called. */
export function startBullWorker(
  address: RedisAddress,
  worker: string,
  handlers: Handlers,
): (graceMs: number) => Promise<void> {
  const logger = new Logger('Worker');
  const { calls, answers } = redisNames(address);
  const consumer = new BullConsumer(address, handlers);
  let concurrency = Object.fromEntries([...handlers].map(([name, handler]) => [name, handler.concurrency]));
  const answer = (): void => {
    const text = JSON.stringify({ worker, concurrency, jobs: consumer.jobs() } satisfies RollCallAnswer);
    consumer.redis.publish(answers, text).catch(ignore);
  };
  const subscriber = subscribe(address, calls, answer, answer);

  let warned = false;
  consumer.redis.on('ready', () => {
    warned = false;
    logger.log('Ready for jobs');
  });
  consumer.redis.on('error', (error) => {
    if (!warned) logger.warn(`Cannot reach Redis (${redisFault(error)}). Check REDIS_URL; trying again.`);
    warned = true;
  });

  return async (graceMs) => {
    concurrency = {};
    answer();
    await consumer.close(graceMs);
    subscriber.disconnect();
  };
}
