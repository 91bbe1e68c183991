import { badRequest } from '../api-error';
import type { KeyboardButton, ReplyMarkup, ShownMessage } from '../types';

const ACTIONS = [
  'url',
  'callback_data',
  'web_app',
  'switch_inline_query',
  'switch_inline_query_current_chat',
  'copy_text',
] as const;

/** Telegram does not publish its limit; bots report this refusal from about here. */
const MAX_MARKUP_BYTES = 10_000;

export function checkWebAppUrl(url = '', owner: string): void {
  if (URL.parse(url)?.protocol !== 'https:') {
    throw badRequest(`${owner} Web App URL '${url}' is invalid: Only HTTPS links are allowed`);
  }
}

function checkButton(button: KeyboardButton, inBotChat: boolean): void {
  const unreadable = "can't parse inline keyboard button: ";
  if (typeof button.text !== 'string' || !button.text)
    throw badRequest(`${unreadable}Can't find field "text"`);
  const actions = ACTIONS.filter((action) => button[action] !== undefined);
  if (actions.length === 0 || button.callback_data === '') {
    throw badRequest(`${unreadable}Text buttons are unallowed in the inline keyboard`);
  }
  if (actions.length > 1 || (button.web_app && !inBotChat)) throw badRequest('BUTTON_TYPE_INVALID');
  if (Buffer.byteLength(button.callback_data ?? '') > 64) throw badRequest('BUTTON_DATA_INVALID');
  if (button.web_app) checkWebAppUrl(button.web_app.url, 'inline keyboard button');
  if (button.url !== undefined && !/^(tg:\/\/|https?:\/\/[^\s/]+\.[^\s/]+(\/|$))/.test(button.url)) {
    throw badRequest(`inline keyboard button URL '${button.url}' is invalid: Wrong HTTP URL`);
  }
}

/** The buttons that a message would show. `inBotChat`: it is in a user's private chat with the bot. */
export function keyboardOf(
  markup: ReplyMarkup | undefined,
  inBotChat: boolean,
): Pick<ShownMessage, 'buttons' | 'labels'> {
  const rows = markup?.inline_keyboard ?? [];
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) {
    throw badRequest('field "inline_keyboard" of the InlineKeyboardMarkup must be an Array of Arrays');
  }
  for (const button of rows.flat()) checkButton(button, inBotChat);

  let room = 300;
  const buttons = rows
    .map((row) => {
      const kept = row.slice(0, Math.min(12, room));
      room -= kept.length;
      return kept;
    })
    .filter((row) => row.length > 0);
  const data = buttons.flat().map(({ text, callback_data, url }) => text + (callback_data ?? url ?? ''));
  if (Buffer.byteLength(data.join('')) > MAX_MARKUP_BYTES) throw badRequest('reply markup is too long');
  return { buttons, labels: buttons.flat().map(({ text }) => text) };
}
