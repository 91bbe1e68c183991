export type ProblemCause =
  | 'empty'
  | 'unreadable'
  | 'damaged'
  | 'bad-metadata'
  | 'encrypted'
  | 'too-large'
  | 'too-deep'
  | 'too-slow'
  | 'unsupported';

/** Why a file could not be read. The message is a sentence for the owner. */
export class FileFault extends Error {
  constructor(
    override readonly cause: ProblemCause,
    message: string,
  ) {
    super(message);
  }
}

export const MEGABYTE = 1024 * 1024;

export function tooLarge(what: string, limit: number): FileFault {
  return new FileFault('too-large', `${what} is larger than the limit of ${limit / MEGABYTE} MB.`);
}
