import { setPriority } from 'node:os';
import { FileFault, type ProblemCause } from '@anaquel/formats';
import { answerRequests } from '@anaquel/platform';
import { convertBuiltIn } from './built-in';
import type { Conversion } from './conversions';

/** Null on success. An error's class does not survive the way between processes. */
export type ConversionFault = { cause: ProblemCause; message: string } | null;

// Searches come first.
setPriority(10);
answerRequests<Conversion, ConversionFault>((conversion) =>
  convertBuiltIn(conversion).then(
    () => null,
    (error: unknown) => {
      if (error instanceof FileFault) return { cause: error.cause, message: error.message };
      throw error;
    },
  ),
);
