import { badRequest } from '../api-error';
import { keyboardOf } from '../rules/keyboard';
import { captionText, type FormattedText, messageText } from '../rules/text';
import type { Chat } from '../state/chat';
import type { World } from '../state/world';
import type { Params, ShownMessage } from '../types';
import { inputFile } from './input-file';
import type { Methods } from './method';

const CHAT_ACTIONS =
  /^(typing|choose_sticker|find_location|upload_(photo|document)|(upload|record)_(video|voice|video_note))$/;

export function destination(world: World, { chat_id, message_thread_id, reply_parameters }: Params): Chat {
  const chat = world.openChat(chat_id);
  chat.checkThread(message_thread_id);
  if (reply_parameters && !reply_parameters.allow_sending_without_reply) {
    const { message_id } = reply_parameters;
    if (!chat.userMessageIds.has(message_id) && !chat.messages.some(({ id }) => id === message_id)) {
      throw badRequest('message to be replied not found');
    }
  }
  return chat;
}

export function show(chat: Chat, params: Params, content: FormattedText & Partial<ShownMessage>): object {
  const keyboard = keyboardOf(params.reply_markup, chat.isPrivate);
  const message = {
    id: chat.nextMessageId(),
    threadId: params.message_thread_id,
    edits: 0,
    ...content,
    ...keyboard,
  };
  chat.messages.push(message);
  return chat.describe(message);
}

export const sendMethods: Methods = {
  sendMessage(world, params) {
    return show(destination(world, params), params, messageText(params.text, params.parse_mode));
  },

  async sendPhoto(world, params, connection) {
    const chat = destination(world, params);
    const { file } = await inputFile(world, { kind: 'photo', value: params.photo }, connection);
    return show(chat, params, { ...captionText(params.caption, params.parse_mode), photo: file });
  },

  async sendDocument(world, params, connection) {
    const chat = destination(world, params);
    const input = { kind: 'document', value: params.document, thumbnail: params.thumbnail } as const;
    const { file, uploaded } = await inputFile(world, input, connection);
    const caption = captionText(params.caption, params.parse_mode);
    const message = show(chat, params, { ...caption, document: file });
    const sent = {
      ...file,
      chatId: chat.id,
      threadId: params.message_thread_id,
      uploaded,
      caption: caption.text,
      at: performance.now(),
    };
    chat.documents.push(sent);
    world.documents.push(sent);
    return message;
  },

  sendChatAction(world, params) {
    destination(world, params);
    if (!CHAT_ACTIONS.test(params.action ?? '')) throw badRequest('wrong parameter action in request');
    return true;
  },
};
