import type { Page, WishDetails } from '@anaquel/contracts';
import type { Translator } from '@anaquel/i18n';
import type { PageNumbers } from '@anaquel/platform';
import type { Context } from 'telegraf';
import { DOT, LABEL_LENGTH } from '../cards/book-text';
import type { Button } from '../messages/button';
import { pagerButtons } from '../messages/pager';
import { bold, cut, italic, lines, paragraphs, type Text } from '../messages/text';
import type { View } from '../messages/view';
import { ASK_REASON, DECLINE_WISH, WISH_CARD, WISH_QUEUE } from './buttons';

type Words = Translator<'wishes'>;

function summary({ text, votes, askedBy }: WishDetails, t: Words): Text {
  const names = askedBy.map(({ id, name }) => cut(name, LABEL_LENGTH) || String(id));
  if (votes > names.length) names.push('…');
  return lines(
    [bold(text), DOT, t('admin.votes', { count: votes })],
    t('admin.askedBy', { names: names.join(', ') }),
  );
}

export function wishCard(wish: WishDetails, t: Words, heading?: string): View {
  return {
    text: paragraphs(heading, summary(wish, t), italic(t('admin.howInChat'))),
    buttons: [[ASK_REASON.with(t('admin.decline'), wish.id), WISH_QUEUE.with(t('admin.title'), 0)]],
  };
}

export function reasonPrompt(wish: WishDetails, t: Words, bot: Translator<'bot'>): View {
  return {
    text: paragraphs(summary(wish, t), t('admin.askReason')),
    buttons: [[DECLINE_WISH.with(t('admin.noReason'), wish.id)], [WISH_CARD.with(bot('back'), wish.id)]],
  };
}

export function queueView(page: Page<WishDetails> & PageNumbers, t: Words, bot: Translator<'bot'>): View {
  if (page.items.length === 0) return { text: lines(bold(t('admin.none')), t('admin.noneHint')) };
  const rows = page.items.map(({ id, text, votes }) => [
    WISH_CARD.with(cut(text, LABEL_LENGTH) + DOT + t('admin.votes', { count: votes }), id),
  ]);
  const pager = pagerButtons({ t: bot }, page, (label, number) => WISH_QUEUE.with(label, number));
  return { text: lines(bold(t('admin.title')), t('admin.waiting')), buttons: [...rows, pager] };
}

/** The fields of the wish whose card (`ASK_REASON`) or prompt (`DECLINE_WISH`) a message answers, from its first button. */
export function repliedWish({ message }: Pick<Context, 'message'>, kind: Button): RegExpExecArray | null {
  const replied = message && 'reply_to_message' in message ? message.reply_to_message : undefined;
  const button =
    replied && 'reply_markup' in replied ? replied.reply_markup?.inline_keyboard[0]?.[0] : undefined;
  return button && 'callback_data' in button ? kind.trigger.exec(button.callback_data) : null;
}
