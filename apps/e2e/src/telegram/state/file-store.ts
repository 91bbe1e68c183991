import { randomBytes } from 'node:crypto';
import { badRequest } from '../api-error';
import type { StoredFile } from '../types';

const ID_LENGTH = 72;
const REFUSED = 'wrong file identifier/HTTP URL specified';

/** The files that one bot can send by id. */
export class FileStore {
  private readonly files = new Map<string, StoredFile>();
  private refusal = REFUSED;

  add(file: Omit<StoredFile, 'fileId' | 'uniqueId'>): StoredFile {
    const stored = {
      ...file,
      fileId: randomBytes((ID_LENGTH / 4) * 3).toString('base64url'),
      uniqueId: randomBytes(12).toString('base64url'),
    };
    this.files.set(stored.fileId, stored);
    return stored;
  }

  get(fileId: string, kind?: StoredFile['kind']): StoredFile {
    if (fileId.length !== ID_LENGTH && !fileId.includes('.')) {
      throw badRequest('wrong remote file identifier specified: Wrong string length');
    }
    const file = this.files.get(fileId);
    if (!file) throw badRequest(this.refusal);
    if (kind && file.kind !== kind) throw badRequest(`can't use file of type ${file.kind} as ${kind}`);
    return file;
  }

  forget(refusal = REFUSED): void {
    this.files.clear();
    this.refusal = refusal;
  }
}
