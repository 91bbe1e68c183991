import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';

/** An absolute path. Shells leave `~` unexpanded inside quotes and in `.env`. */
export function expandPath(path: string): string {
  return resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()));
}

export function wholeNumber(min: number, max: number): z.ZodNumber {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error }) as z.ZodNumber;
}

export const flag = z.stringbool({ error: 'must be true or false' });

export const commaList = z.string().transform((text) => text.split(/[\s,;]+/).filter(Boolean));

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be a full address, such as https://books.example.org' })
  .transform((url) => url.replace(/\/+$/, ''));
