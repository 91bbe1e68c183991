import { z } from 'zod';

export const opdsLoginSchema = z
  .object({
    url: z.string(),
    syncUrl: z.string().describe("The custom server for KOReader's progress sync"),
    username: z.string(),
    password: z.string().describe('Shown once; it replaces the one before'),
  })
  .meta({
    examples: [
      {
        url: 'https://books.example.org/opds',
        syncUrl: 'https://books.example.org/kosync',
        username: 'reader',
        password: 'k7mp-x3ra-9tqe-w2hd',
      },
    ],
  });
export type OpdsLogin = z.infer<typeof opdsLoginSchema>;

export const pairingSchema = z
  .object({
    url: z.string().describe("The page to open in the e-reader's browser"),
    code: z.string(),
    minutes: z.int().describe('How long the code works'),
  })
  .meta({ examples: [{ url: 'https://books.example.org/ink', code: 'k7mpx3', minutes: 10 }] });
export type Pairing = z.infer<typeof pairingSchema>;
