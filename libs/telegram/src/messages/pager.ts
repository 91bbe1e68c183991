import type { Translator } from '@anaquel/i18n';
import type { PageNumbers } from '@anaquel/platform';
import type { InlineKeyboardButton } from 'telegraf/types';

/** The row that turns a page which `readPage` has read. */
export function pagerButtons(
  { t }: { t: Translator<'bot'> },
  { previous, next }: PageNumbers,
  turnTo: (label: string, page: number) => InlineKeyboardButton,
): InlineKeyboardButton[] {
  return [
    ...(previous ? [turnTo(`‹ ${t('list.previous')}`, previous)] : []),
    ...(next ? [turnTo(`${t('list.next')} ›`, next)] : []),
  ];
}
