import { extname } from 'node:path';
import type { Outline, PartQuery } from '@anaquel/contracts';
import { MEGABYTE } from '@anaquel/formats';

export const MAX_PART_BYTES = 32 * MEGABYTE;

export interface Part {
  type: string;
  bytes: Buffer;
  isGzipped?: true;
  /** In place of a part that could not be read, and perhaps can be next time. */
  isStandIn?: true;
}

/** An open archive. Both methods may throw a `FileFault`. */
export interface UnpackedBook {
  outline(): Outline;
  part(name: string, query: PartQuery): Part | null;
}

/** Nothing here is a type that a browser would run. Fonts need none. */
const TYPES = new Map(
  Object.entries({
    '.jpg': 'image/jpeg',
    '.jpeg': 'image/jpeg',
    '.png': 'image/png',
    '.gif': 'image/gif',
    '.webp': 'image/webp',
    '.avif': 'image/avif',
    '.svg': 'image/svg+xml',
    '.css': 'text/css',
    '.mp3': 'audio/mpeg',
    '.m4a': 'audio/mp4',
    '.mp4': 'video/mp4',
  }),
);

export function typeOf(name: string, statedType?: string): string {
  const stated = [...TYPES.values()].find((type) => type === statedType);
  return stated ?? TYPES.get(extname(name).toLowerCase()) ?? 'application/octet-stream';
}

export function urlPathOf(name: string): string {
  return name.split('/').map(encodeURIComponent).join('/');
}
