import { z } from 'zod';
import { commaList } from './value-types';

export const accessSettings = {
  ADMIN_IDS: commaList
    .pipe(z.array(z.string().regex(/^[1-9]\d{0,15}$/, 'must be numeric Telegram ids, separated by commas')))
    .transform((ids) => ids.map(Number))
    .default([]),
  ADMIN_TOKEN: z
    .string()
    .regex(/^[ -~]+$/, 'must be ASCII, as it is sent in a header')
    .optional(),
  ACCESS: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['private', 'public'], 'must be private or public'))
    .default('private'),
};
