import envPaths from 'env-paths';
import { z } from 'zod';
import { commaList, httpUrl, ownFolder, wholeNumber } from './value-types';

const proxy = z.union(
  [z.enum(['none', 'loopback', 'linklocal', 'uniquelocal']), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
  'must be none, loopback, uniquelocal, or addresses such as 172.16.0.0/12',
);

export const serverSettings = {
  DATA_DIR: ownFolder.default(() => envPaths('anaquel', { suffix: '' }).data),
  BACKUP_DIR: ownFolder.optional(),
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(3000),
  /** The Mini App and its API are at the root. */
  PUBLIC_URL: httpUrl
    .refine(
      (url) => !/\/\/.*[/?#]/.test(url),
      'must have nothing after the host, as in https://books.example.org',
    )
    .optional(),
  /** Whose X-Forwarded-For is believed. */
  TRUST_PROXY: commaList
    .pipe(z.array(proxy))
    .transform((proxies) => proxies.filter((name) => name !== 'none'))
    .optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error'))
    .default('info'),
  SHUTDOWN_SECONDS: wholeNumber(0, 3600).default(25),
};
