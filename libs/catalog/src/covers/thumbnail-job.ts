import type { CoverSource } from '../book-record';

/** The box that each kind of thumbnail fits in. Telegram allows a document's 320 pixels a side. */
export const BOXES = {
  small: { width: 160, height: 240 },
  medium: { width: 320, height: 480 },
  large: { width: 640, height: 960 },
  document: { width: 320, height: 320 },
};
export type ThumbnailSize = keyof typeof BOXES;

export interface ThumbnailJob {
  /** The real path of the cover's file. */
  path: string;
  cover: CoverSource;
  size: ThumbnailSize;
}

/** A `lasting` failure will repeat until the file changes. */
export type ThumbnailOutcome = { jpeg: Buffer } | { jpeg: null; reason: string; lasting: boolean };
