import { isDeepStrictEqual } from 'node:util';
import { badRequest } from '../api-error';
import { keyboardOf } from '../rules/keyboard';
import { captionText, messageText } from '../rules/text';
import type { Chat } from '../state/chat';
import type { World } from '../state/world';
import type { Params, ShownMessage } from '../types';
import { inputFile } from './input-file';
import type { Methods } from './method';

interface Target {
  message: ShownMessage;
  /** The bot cannot see the chat of an inline message. */
  chat?: Chat;
}

function targetOf(world: World, { inline_message_id, chat_id, message_id }: Params): Target {
  const chat = inline_message_id ? undefined : world.openChat(chat_id);
  const message = chat
    ? chat.messages.findLast(({ id }) => id === message_id)
    : world.inlineMessages.get(inline_message_id!);
  if (!message) throw badRequest(chat ? 'message to edit not found' : 'MESSAGE_ID_INVALID');
  return { chat, message };
}

/** An edit without `reply_markup` removes the keyboard. */
function edit({ chat, message }: Target, params: Params, content: Partial<ShownMessage>): object | true {
  const edited = { ...message, ...content, ...keyboardOf(params.reply_markup, chat?.isPrivate ?? false) };
  if (isDeepStrictEqual({ ...edited, html: '' }, { ...message, html: '' })) {
    throw badRequest(
      'message is not modified: specified new message content and reply markup are exactly the same as a current content and reply markup of the message',
    );
  }
  Object.assign(message, edited, { edits: message.edits + 1 });
  return chat?.describe(message) ?? true;
}

function hasMedia({ message }: Target): boolean {
  return Boolean(message.document ?? message.photo);
}

export const editMethods: Methods = {
  editMessageText(world, params) {
    const target = targetOf(world, params);
    if (hasMedia(target)) throw badRequest('there is no text in the message to edit');
    return edit(target, params, messageText(params.text, params.parse_mode));
  },

  editMessageCaption(world, params) {
    const target = targetOf(world, params);
    if (!hasMedia(target)) throw badRequest('there is no caption in the message to edit');
    return edit(target, params, captionText(params.caption, params.parse_mode));
  },

  editMessageReplyMarkup(world, params) {
    return edit(targetOf(world, params), params, {});
  },

  async editMessageMedia(world, params, connection) {
    const target = targetOf(world, params);
    const { type: kind, media, caption, parse_mode } = params.media ?? {};
    if (kind !== 'document' && kind !== 'photo')
      throw badRequest("can't parse InputMedia: type is unsupported");
    const { file, uploaded } = await inputFile(world, { kind, value: media }, connection);
    if (uploaded && !target.chat) throw badRequest('invalid message content specified');
    const content = { document: undefined, photo: undefined, [kind]: file };
    return edit(target, params, { ...captionText(caption, parse_mode), ...content });
  },

  deleteMessage(world, { chat_id, message_id = 0 }) {
    const chat = world.openChat(chat_id);
    const index = chat.messages.findLastIndex(({ id }) => id === message_id);
    if (index >= 0) chat.messages.splice(index, 1);
    else if (!chat.userMessageIds.delete(message_id)) throw badRequest('message to delete not found');
    return true;
  },
};
