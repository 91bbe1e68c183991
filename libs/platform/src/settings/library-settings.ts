import { delimiter } from 'node:path';
import { z } from 'zod';
import { expandPath } from './value-types';

export const librarySettings = {
  /** Empty means the built-in sample. */
  LIBRARY_PATH: z
    .string()
    .default('')
    .transform((paths) => paths.split(delimiter).filter(Boolean).map(expandPath)),
};
