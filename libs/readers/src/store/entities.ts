import type { Role, Scope } from '@anaquel/contracts';
import { EntitySchema } from 'typeorm';

export interface Reader {
  id: number;
  name: string;
  username: string | null;
  telegramLanguage: string | null;
  language: string | null;
  preferredFormat: string | null;
  role: Role;
  /** Null leaves it to the group that is their library card, if there is one. So does a null quota. */
  scope: Scope | null;
  dailyQuota: number | null;
  mayAddBooks: boolean;
  cardGroupId: number | null;
  cardCheckedAt: number | null;
  request: 'pending' | 'declined' | null;
  createdAt: number;
}

export interface Group {
  id: number;
  title: string;
  allowed: boolean;
  scope: Scope;
  language: string | null;
  filesAllowed: boolean;
  membersAreReaders: boolean;
  /** For those whose library card is this group. */
  dailyQuota: number | null;
  /** Telegram tells only a group's admins who joins and leaves. */
  botIsAdmin: boolean;
}

export interface Invite {
  /** The code in the link. */
  id: string;
  uses: number;
  maxUses: number;
  expiresAt: number;
  scope: Scope;
  dailyQuota: number | null;
}

export interface Token {
  /** A hash, so that a copy of the database signs nobody in. */
  id: string;
  kind: string;
  readerId: number;
  expiresAt: number | null;
}

const integer = { type: 'integer' } as const;
const text = { type: 'text' } as const;
const boolean = { type: 'boolean' } as const;
const json = { type: 'simple-json' } as const;
const optionalInteger = { ...integer, nullable: true };
const optionalText = { ...text, nullable: true };

export const ReaderEntity = new EntitySchema<Reader>({
  name: 'readers',
  columns: {
    id: { ...integer, primary: true },
    name: text,
    username: optionalText,
    telegramLanguage: optionalText,
    language: optionalText,
    preferredFormat: optionalText,
    role: text,
    scope: { ...json, nullable: true },
    dailyQuota: optionalInteger,
    mayAddBooks: boolean,
    cardGroupId: optionalInteger,
    cardCheckedAt: optionalInteger,
    request: optionalText,
    createdAt: integer,
  },
});

export const GroupEntity = new EntitySchema<Group>({
  name: 'reader_groups',
  columns: {
    id: { ...integer, primary: true },
    title: text,
    allowed: boolean,
    scope: json,
    language: optionalText,
    filesAllowed: boolean,
    membersAreReaders: boolean,
    dailyQuota: optionalInteger,
    botIsAdmin: boolean,
  },
});

export const InviteEntity = new EntitySchema<Invite>({
  name: 'invites',
  columns: {
    id: { ...text, primary: true },
    uses: integer,
    maxUses: integer,
    expiresAt: integer,
    scope: json,
    dailyQuota: optionalInteger,
  },
});

export const TokenEntity = new EntitySchema<Token>({
  name: 'tokens',
  columns: { id: { ...text, primary: true }, kind: text, readerId: integer, expiresAt: optionalInteger },
});
