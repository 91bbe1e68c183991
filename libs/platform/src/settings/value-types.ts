import { z } from 'zod';

export { expandPath } from './expand-path';

export function wholeNumber(min: number, max: number): z.ZodNumber {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error }) as z.ZodNumber;
}

export const flag = z.stringbool({ error: 'must be true or false' });

export const commaList = z.string().transform((text) => text.split(/[\s,;]+/).filter(Boolean));

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be a full address, such as https://books.example.org' })
  .transform((url) => url.replace(/\/+$/, ''));
