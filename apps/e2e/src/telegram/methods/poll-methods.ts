import { badRequest } from '../api-error';
import { keyboardOf } from '../rules/keyboard';
import { lengthOf } from '../rules/text';
import { pollObject } from '../state/chat';
import type { Methods } from './method';
import { destination, show } from './send-methods';

const MAX_OPTIONS = 12;

function pollText(text: string | undefined, what: string, limit: number): string {
  const trimmed = text?.trim();
  if (!trimmed) throw badRequest('text must be non-empty');
  if (lengthOf(trimmed) > limit) throw badRequest(`poll ${what} length must not exceed ${limit}`);
  return trimmed;
}

export const pollMethods: Methods = {
  sendPoll(world, params) {
    const chat = destination(world, params);
    const question = pollText(params.question, 'question', 300);
    if (!Array.isArray(params.options)) throw badRequest('expected an Array of InputPollOption');
    if (params.options.length === 0) throw badRequest('poll must have at least one answer option');
    if (params.options.length > MAX_OPTIONS)
      throw badRequest(`poll can't have more than ${MAX_OPTIONS} options`);
    // The server still takes the strings that options were before Bot API 7.3.
    const options = params.options.map((option) =>
      pollText(typeof option === 'string' ? option : option.text, 'options', 100),
    );
    const poll = { id: String(world.nextId()), question, options, votes: new Map(), isClosed: false };
    return show(chat, params, { text: '', html: '', entities: [], poll });
  },

  stopPoll(world, { chat_id, message_id, reply_markup }) {
    const chat = world.openChat(chat_id);
    const message = chat.messages.find(({ id }) => id === message_id);
    if (!message) throw badRequest('message with poll to stop not found');
    if (!message.poll) throw badRequest('message is not a poll');
    if (message.poll.isClosed) throw badRequest('poll has already been closed');
    Object.assign(message, keyboardOf(reply_markup, chat.isPrivate));
    message.poll.isClosed = true;
    const poll = pollObject(message.poll);
    world.updates.push({ poll });
    return poll;
  },
};
