import { z } from 'zod';
import { wholeNumber } from './value-types';

export const deliverySettings = {
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must look like redis://host:6379' }).optional(),
  UPLOAD_CONCURRENCY: wholeNumber(0, 64).default(2),
  TELEGRAM_MESSAGES_PER_SECOND: wholeNumber(6, 100_000).default(30),
};
