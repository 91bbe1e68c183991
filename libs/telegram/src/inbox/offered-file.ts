import type { Message, Update } from 'telegraf/types';

/** A book that the reader picked from this bot's inline results is no offer. */
export function offeredFile(update: Update): Message.DocumentMessage | undefined {
  if (!('message' in update && 'document' in update.message)) return undefined;
  const { message } = update;
  return message.chat.type === 'private' && !message.via_bot ? message : undefined;
}
