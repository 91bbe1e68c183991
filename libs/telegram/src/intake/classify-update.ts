import type { Chat, Update, User } from 'telegraf/types';
import { offeredFile } from '../inbox/offered-file';
import { Button } from '../messages/button';
import { parseCommand } from '../messages/commands';
import { GET_LINK } from '../readers/buttons';

/**
 * - `chat`: a private message, a command or a tap, answered in order within its chat.
 * - `durable`: a tap that asks for a book, which must be in the ledger before Telegram hears that it arrived.
 * - `link`: a start link that asks for a book, likewise.
 * - `file`: a file to add; they come by the dozen, and must not hold up the chat's other messages.
 * - `inline`: an inline query; they come at every keystroke.
 * - `event`: a change of membership or a group's own talk, which expects no answer.
 */
export type UpdateClass = 'chat' | 'durable' | 'link' | 'file' | 'inline' | 'event';

export interface ClassifiedUpdate {
  kind: string;
  updateClass: UpdateClass;
  chatId: number | null;
  userId: number | null;
}

interface Origin {
  from?: User;
  chat?: Chat;
  message?: { chat?: Chat };
}

function classOf(update: Update): UpdateClass {
  if ('inline_query' in update) return 'inline';
  if ('callback_query' in update) {
    const tap = update.callback_query;
    return 'data' in tap && Button.isDurable(tap.data) ? 'durable' : 'chat';
  }
  if (!('message' in update)) return 'event';
  if (offeredFile(update)) return 'file';
  const text = 'text' in update.message ? update.message.text : '';
  if (GET_LINK.pattern.test(text)) return 'link';
  // In order with the group's commands, which would be refused until its new id is known.
  if ('migrate_from_chat_id' in update.message) return 'chat';
  return update.message.chat.type === 'private' || parseCommand(text) ? 'chat' : 'event';
}

/** What intake needs to know of an update to place it. */
export function classifyUpdate(update: Update): ClassifiedUpdate {
  const kind = Object.keys(update).find((key) => key !== 'update_id') ?? 'empty';
  const origin = (update as unknown as Record<string, Origin | undefined>)[kind];
  return {
    kind,
    updateClass: classOf(update),
    chatId: (origin?.chat ?? origin?.message?.chat)?.id ?? null,
    userId: origin?.from?.id ?? null,
  };
}
