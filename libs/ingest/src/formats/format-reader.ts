import type { CoverSource } from '@anaquel/catalog';
import type { OpenFile } from '@anaquel/formats';
import type { RawMetadata } from '../metadata';

/** What every format's reader returns. */
export interface FileReading extends RawMetadata {
  cover?: CoverSource | null;
}

/** Throws a `FileFault` for a bad file. */
export type FormatReader = (file: OpenFile, name: string) => FileReading | Promise<FileReading>;
