import { existsSync } from 'node:fs';
import { z } from 'zod';
import { expandPath, VARIABLE } from './expand-path';

export function wholeNumber(min: number, max: number): z.ZodNumber {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error }) as z.ZodNumber;
}

/** One that Anaquel makes if it is missing, so a misspelt variable must not become its name. */
export const ownFolder = z
  .string()
  .transform(expandPath)
  .refine((path) => path.search(VARIABLE) < 0 || existsSync(path), 'names a variable that is not set');

export const flag = z.stringbool({ error: 'must be true or false' });

export const commaList = z.string().transform((text) => text.split(/[\s,;]+/).filter(Boolean));

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be a full address, such as https://books.example.org' })
  .transform((url) => url.replace(/\/+$/, ''));
