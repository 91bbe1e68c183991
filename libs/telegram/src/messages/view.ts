import type { InlineKeyboardButton, InlineKeyboardMarkup } from 'telegraf/types';
import { type Text, toHtml } from './text';

const TEXT_LIMIT = 4096;
const CAPTION_LIMIT = 1024;

export type Keyboard = InlineKeyboardButton[][];

/** A message: its text and the rows of buttons under it. */
export interface View {
  text: Text;
  buttons?: Keyboard;
}

interface Formatted {
  parse_mode: 'HTML';
  reply_markup?: InlineKeyboardMarkup;
}

export function urlButton(text: string, url: string): InlineKeyboardButton {
  return { text, url };
}

/** The label of a choice. */
export function ticked(label: string, isChosen: boolean): string {
  return isChosen ? `✓ ${label}` : label;
}

/** Lays buttons out, at most `width` to a row. */
export function inRows(buttons: InlineKeyboardButton[], width: number): Keyboard {
  return Array.from({ length: Math.ceil(buttons.length / width) }, (_, row) =>
    buttons.slice(row * width, (row + 1) * width),
  );
}

export function markupOf(buttons: Keyboard = []): InlineKeyboardMarkup | undefined {
  const rows = buttons.filter((row) => row.length > 0);
  return rows.length > 0 ? { inline_keyboard: rows } : undefined;
}

/** The Bot API's fields for a text message. Previews are off: they add noise, and fetch one-time links. */
export function asMessage(
  content: View | Text,
): Formatted & { text: string; link_preview_options: { is_disabled: true } } {
  const view: View =
    content && typeof content === 'object' && 'text' in content ? content : { text: content };
  return {
    text: toHtml(view.text, TEXT_LIMIT),
    parse_mode: 'HTML',
    link_preview_options: { is_disabled: true },
    reply_markup: markupOf(view.buttons),
  };
}

/** The Bot API's fields for a photo's caption. */
export function asCaption(view: View): Formatted & { caption: string } {
  return {
    caption: toHtml(view.text, CAPTION_LIMIT),
    parse_mode: 'HTML',
    reply_markup: markupOf(view.buttons),
  };
}
