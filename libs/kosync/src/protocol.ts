import { z } from 'zod';

export const documentSchema = z.string().min(1).max(200).describe("KOReader's name for a file: an MD5");

export const pushSchema = z.object({
  document: documentSchema,
  progress: z
    .union([z.string().max(2000), z.number()])
    .transform(String)
    .describe('An XPointer, or a page number'),
  percentage: z.number().transform((share) => Math.min(Math.max(share, 0), 1)),
  device: z.string().max(100),
  device_id: z.string().max(100).default(''),
});
export type Push = z.infer<typeof pushSchema>;

/** `timestamp` is in Unix seconds. */
export type Progress = Push & { timestamp: number };

export const signUpSchema = z.object({ username: z.string().max(200), password: z.string().max(200) });
export type SignUp = z.infer<typeof signUpSchema>;
