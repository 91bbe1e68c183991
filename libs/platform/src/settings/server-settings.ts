import envPaths from 'env-paths';
import { z } from 'zod';
import { expandPath, httpUrl, wholeNumber } from './value-types';

export const serverSettings = {
  DATA_DIR: z
    .string()
    .default(() => envPaths('anaquel', { suffix: '' }).data)
    .transform(expandPath),
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(3000),
  PUBLIC_URL: httpUrl.optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error').default('info'),
  SHUTDOWN_SECONDS: wholeNumber(0, 3600).default(25),
};
