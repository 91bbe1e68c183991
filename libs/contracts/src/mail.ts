import { z } from 'zod';

/** The body of `PUT /api/me/mail`. */
export const mailAddressSchema = z
  .object({ address: z.string().max(254) })
  .meta({ examples: [{ address: 'name@kindle.com' }] });
export type MailAddress = z.infer<typeof mailAddressSchema>;

/** `GET /api/me/mail`. Books are mailed by `POST /api/mailings`, which is followed like any delivery. */
export const mailSetupSchema = z
  .object({
    sender: z
      .string()
      .nullable()
      .describe("The address to approve in the e-reader's account; null when mail is off"),
    address: z.string().nullable().describe("The caller's e-reader"),
    domains: z.array(z.string()).describe('What an address may end in'),
    maxBytes: z.int().describe('The largest file that can be mailed'),
  })
  .meta({
    examples: [
      {
        sender: 'books@example.org',
        address: 'name@kindle.com',
        domains: ['kindle.com'],
        maxBytes: 18_261_923,
      },
    ],
  });
export type MailSetup = z.infer<typeof mailSetupSchema>;
