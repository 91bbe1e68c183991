import type { Chat, Update, User } from 'telegraf/types';
import { Button } from '../messages/button';
import { parseCommand } from '../messages/commands';
import { GET_LINK } from '../readers/buttons';

/**
 * - `chat`: a private message, a command or a tap, answered in order within its chat.
 * - `durable`: a tap that asks for a book, which must be in the ledger before Telegram hears that it arrived.
 * - `link`: a start link that asks for a book, likewise.
 * - `inline`: an inline query; they come at every keystroke.
 * - `event`: a change of membership or a group's own talk, which expects no answer.
 */
export type Traffic = 'chat' | 'durable' | 'link' | 'inline' | 'event';

export interface Triage {
  kind: string;
  traffic: Traffic;
  chatId: number | null;
  userId: number | null;
}

interface Origin {
  from?: User;
  chat?: Chat;
  message?: { chat?: Chat };
}

function trafficOf(update: Update): Traffic {
  if ('inline_query' in update) return 'inline';
  if ('callback_query' in update) {
    const tap = update.callback_query;
    return 'data' in tap && Button.isDurable(tap.data) ? 'durable' : 'chat';
  }
  if (!('message' in update)) return 'event';
  const text = 'text' in update.message ? update.message.text : '';
  if (GET_LINK.pattern.test(text)) return 'link';
  // A group's next command must not overtake the news of its new id.
  if ('migrate_from_chat_id' in update.message) return 'chat';
  return update.message.chat.type === 'private' || parseCommand(text) ? 'chat' : 'event';
}

/** What intake needs to know of an update to place it. */
export function triage(update: Update): Triage {
  const kind = Object.keys(update).find((key) => key !== 'update_id') ?? 'empty';
  const origin = (update as unknown as Record<string, Origin | undefined>)[kind];
  return {
    kind,
    traffic: trafficOf(update),
    chatId: (origin?.chat ?? origin?.message?.chat)?.id ?? null,
    userId: origin?.from?.id ?? null,
  };
}
