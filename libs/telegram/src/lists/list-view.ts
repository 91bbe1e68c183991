import type { PageNumbers } from '@anaquel/platform';
import type { InlineKeyboardButton } from 'telegraf/types';
import { paragraphs, type Text } from '../messages/text';
import type { Keyboard, View } from '../messages/view';
import type { ListPage } from './list';

/** `controls` are the rows that turn and narrow the list. */
export function listView(page: ListPage & PageNumbers, controls: Keyboard): View {
  const texts: Text[] = [];
  const numbers: InlineKeyboardButton[] = [];
  const rows: Keyboard = [];
  for (const [index, entry] of page.items.entries()) {
    const number = String(page.offset + index + 1);
    if ('open' in entry) {
      texts.push([number, '. ', entry.text]);
      numbers.push(entry.open(number));
    } else rows.push([entry]);
  }
  return {
    text: paragraphs(page.heading, ...texts),
    buttons: [...(page.buttonsAbove ?? []), numbers, ...rows, ...controls, ...(page.buttonsBelow ?? [])],
  };
}
