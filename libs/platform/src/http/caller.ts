import type { Scope } from '@anaquel/contracts';
import type { Locale } from '@anaquel/i18n';
import {
  createParamDecorator,
  type CustomDecorator,
  type ExecutionContext,
  SetMetadata,
} from '@nestjs/common';

/** Who someone is, and what proved it. */
export interface Identity {
  /** The Telegram user id, or 0 for the console's owner, who has no Telegram account here. */
  readerId: number;
  /** Names their session, device or account, and is no secret. Their signed links end with it. */
  credentialId: string;
}

/** Someone who has been let in, through any interface. */
export interface Caller extends Identity {
  role: 'admin' | 'reader';
  /** The private chat that books go to, if there is one. */
  chatId: number | null;
  scope: Scope;
  locale: Locale;
  preferredFormat: string | null;
  /** The languages of the books that they read; empty for all. */
  readingLanguages: string[];
  /** Books a day; null for no limit. */
  dailyQuota: number | null;
  /** Whether a book that they send to the bot joins the library. */
  mayAddBooks: boolean;
}

/**
 * Who may call a route. Without `@Access`, a route is for admins.
 * `signed` is `reader` that also accepts a signed URL in place of the header.
 */
export type AccessLevel = 'open' | 'signed' | 'reader' | 'admin';

export const ACCESS_LEVEL = 'anaquel:access';

export function Access(level: AccessLevel): CustomDecorator {
  return SetMetadata(ACCESS_LEVEL, level);
}

/** The caller that the access guard put on the request. */
export const CurrentCaller = createParamDecorator(
  (_: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<{ caller: Caller }>().caller,
);
