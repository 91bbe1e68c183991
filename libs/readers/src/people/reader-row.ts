import type { Reader } from './reader.entity';

// A reader in prepared SQL, for the reads and writes that must be synchronous.

export const READ = `SELECT id, name, username, telegramLanguage, language, preferredFormat, role, scope, dailyQuota,
  mayAddBooks, cardGroupId AS groupId, cardCheckedAt AS memberAt, request, createdAt, signOuts,
  readingLanguages FROM readers`;
export const WRITE = `REPLACE INTO readers VALUES (@id, @name, @username, @telegramLanguage, @language, @preferredFormat,
  @role, @scope, @dailyQuota, @mayAddBooks, @groupId, @memberAt, @request, @createdAt, @signOuts, @readingLanguages)`;

export type Row = Omit<Reader, 'scope' | 'readingLanguages' | 'mayAddBooks'> & {
  scope: string | null;
  readingLanguages: string;
  mayAddBooks: number;
};

export function toRow(reader: Reader): Row {
  return {
    ...reader,
    scope: reader.scope && JSON.stringify(reader.scope),
    readingLanguages: JSON.stringify(reader.readingLanguages),
    mayAddBooks: Number(reader.mayAddBooks),
  };
}

export function fromRow(row: Row): Reader {
  return {
    ...row,
    scope: JSON.parse(row.scope ?? 'null') as Reader['scope'],
    readingLanguages: JSON.parse(row.readingLanguages) as string[],
    mayAddBooks: Boolean(row.mayAddBooks),
  };
}
