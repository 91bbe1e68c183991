import { hash } from 'node:crypto';

export const SAMPLE_LIBRARY = 'sample';
/** The library's id, and its folder within the data folder. */
export const INBOX = 'inbox';
export const CALIBRE_DATABASE = 'metadata.db';

/** 65 bits: a collision among a million books has odds of one in 10^8. */
export const DIGEST_LENGTH = 11;

/** Letters and digits alone, so that it fits any link. Book ids come from it: it must never change. */
export function digest(data: string | Buffer): string {
  return hash('sha1', data, 'base64url').replace(/[-_]/g, '').slice(0, DIGEST_LENGTH);
}

/** `key` is Calibre's UUID where there is one. Cloned libraries share those, hence the library. */
export function bookIdOf(libraryId: string, key: string): string {
  return digest(`${libraryId}/${key}`);
}

/** The id for `seed`, or for the first variation of it that is free. */
export function freeId(seed: string, taken: (id: string) => boolean): string {
  let id = digest(seed);
  while (taken(id)) id = digest(id + seed);
  return id;
}
