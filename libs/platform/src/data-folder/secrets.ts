import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { OwnerError } from '../owner-error';
import type { Settings } from '../settings/settings';
import type { DataFolder } from './data-folder';

export const SECRETS_FILE = 'secrets.json';

type StoredSecrets = Record<'adminToken' | 'webhookSecret' | 'urlKey', string>;

export function randomToken(bytes = 32): string {
  return randomBytes(bytes).toString('base64url');
}

/** Compares in constant time, whatever the lengths. */
export function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

function readSecrets(file: string): StoredSecrets {
  try {
    const stored = JSON.parse(readFileSync(file, 'utf8')) as StoredSecrets;
    if (stored.adminToken && stored.webhookSecret && stored.urlKey) return stored;
  } catch (error) {
    // A parser's message quotes the text.
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new OwnerError(`${file} is damaged. Restore a backup, or delete it to get new secrets.`);
}

/** Generated once and kept in the data folder, readable by its user alone. */
export class Secrets implements StoredSecrets {
  readonly adminToken: string;
  readonly webhookSecret: string;
  readonly urlKey: string;

  constructor(folder: DataFolder, settings: Partial<Pick<Settings, 'ADMIN_TOKEN'>>) {
    const file = folder.path(SECRETS_FILE);
    if (!existsSync(file)) {
      const fresh: StoredSecrets = {
        adminToken: randomToken(),
        webhookSecret: randomToken(),
        urlKey: randomToken(),
      };
      writeFileSync(`${file}.new`, JSON.stringify(fresh, null, 2), { mode: 0o600, flush: true });
      renameSync(`${file}.new`, file);
    }
    const stored = readSecrets(file);
    this.adminToken = settings.ADMIN_TOKEN ?? stored.adminToken;
    this.webhookSecret = stored.webhookSecret;
    this.urlKey = stored.urlKey;
  }
}
