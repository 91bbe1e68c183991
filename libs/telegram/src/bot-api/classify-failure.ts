import type { SendFailure } from '@anaquel/delivery';
import { messageOf } from '@anaquel/platform';
import { TelegramError } from 'telegraf';

const REFUSED_FILE_ID =
  /file identifier|FILE_REFERENCE|FILE_ID_INVALID|MEDIA_EMPTY|type of file mismatch|can't use file of type/i;
const CLOSED_CHAT = /chat not found|PEER_ID_INVALID|group chat was deactivated/i;
const GONE_TOPIC = /message thread not found|TOPIC_(CLOSED|DELETED)/i;

export function isLoggedOut(error: unknown): boolean {
  return error instanceof TelegramError && /\blogged out\b/i.test(error.description);
}

/** Sorts an error of a Bot API call by what should be done about it. */
export function classifyFailure(error: unknown): SendFailure {
  const detail = messageOf(error);
  if (!(error instanceof TelegramError)) return { kind: 'unreachable', detail };

  const { code, parameters } = error;
  if (code === 429) return { kind: 'flood', retryAfter: parameters?.retry_after ?? 1, detail };
  if (parameters?.migrate_to_chat_id) {
    return { kind: 'migrated', chatId: parameters.migrate_to_chat_id, detail };
  }
  // A token of the wrong shape gets a 404, and one that has moved to another server a 400.
  if (code === 401 || code === 404 || isLoggedOut(error)) return { kind: 'unauthorized', detail };
  if (code === 403 || CLOSED_CHAT.test(detail)) return { kind: 'chat-closed', detail };
  if (code === 413 || /file is too big/i.test(detail)) return { kind: 'too-large', detail };
  if (code === 408 || !(code >= 400 && code < 500)) return { kind: 'unreachable', detail };
  if (REFUSED_FILE_ID.test(detail)) return { kind: 'file-id-refused', detail };
  return { kind: GONE_TOPIC.test(detail) ? 'topic-gone' : 'rejected', detail };
}

/** Telegram will not take what was sent, so something else may be sent in its place at once. */
export function isContentRefused(error: unknown): boolean {
  return ['file-id-refused', 'rejected'].includes(classifyFailure(error).kind);
}

/** It says nothing about the chat or the message, so the same call may work later. */
export function isPassing({ kind }: SendFailure): boolean {
  return ['flood', 'unreachable', 'unauthorized'].includes(kind);
}
