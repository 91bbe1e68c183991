import type { Book } from '@anaquel/catalog';
import type { AdditionRefusal } from '@anaquel/contracts';
import { formatSize } from '@anaquel/i18n';
import type { BotContext } from '../handling/bot-context';
import { bold, cut, lines, type Text } from '../messages/text';
import type { View } from '../messages/view';
import { BOOK } from '../readers/buttons';

/** What Telegram calls its limit on a bot's downloads. */
const SHOWN_LIMIT_BYTES = 20_000_000;
const TITLE_LENGTH = 200;
const NAME_LENGTH = 64;
/** With their headings, this many names fit in a message. */
const NAMES_PER_MESSAGE = 50;

type Outcome = 'added' | 'duplicate' | AdditionRefusal | 'failed';

export interface FileResult {
  name: string;
  outcome: Outcome | 'not-allowed';
  /** Once it is listed. */
  book?: Book | null;
  /** Whether the sender's scope has it. */
  isVisible?: boolean;
}

const REFUSALS = {
  'not-allowed': 'notAllowed',
  'not-a-book': 'unsupported',
  'too-large': 'tooLarge',
  damaged: 'damaged',
  failed: 'notFetched',
} as const;

export async function fileView(ctx: BotContext, { outcome, book, isVisible }: FileResult): Promise<View> {
  const t = await ctx.translator('devices');
  if (outcome === 'no-room') return { text: (await ctx.translator('inbox'))('outcome.no-room') };
  if (outcome !== 'added' && outcome !== 'duplicate')
    return { text: t(`inbox.${REFUSALS[outcome]}`, { size: formatSize(SHOWN_LIMIT_BYTES, ctx.locale) }) };
  if (outcome === 'duplicate' && !isVisible) return { text: t('inbox.alreadyAdded') };
  if (!book) return { text: t('inbox.saved') };
  if (!isVisible) return { text: (await ctx.translator('inbox'))('outcome.added') };
  return {
    text: t(`inbox.${outcome}`, { title: cut(book.title, TITLE_LENGTH) }),
    buttons: [[BOOK.with(t('inbox.open'), book.id)]],
  };
}

/** How many were added, and every other file under its reason. One message, unless the names need more. */
export async function summaryTexts(ctx: BotContext, results: FileResult[]): Promise<Text[]> {
  const [t, devices] = [await ctx.translator('inbox'), await ctx.translator('devices')];
  const size = formatSize(SHOWN_LIMIT_BYTES, ctx.locale);
  const heading = (outcome: FileResult['outcome']): string =>
    outcome === 'not-allowed' ? devices('inbox.notAllowed') : t(`outcome.${outcome}`, { size });
  const added = results.filter(({ outcome }) => outcome === 'added');
  const refused = results
    .filter(({ outcome }) => outcome !== 'added')
    .sort((a, b) => a.outcome.localeCompare(b.outcome));

  const messages: Text[][] = [
    [
      t('summary', { added: added.length, total: results.length }),
      added.some(({ book }) => !book) && t('later'),
    ],
  ];
  refused.forEach(({ name, outcome }, index) => {
    const isAtTop = index % NAMES_PER_MESSAGE === 0;
    if (isAtTop && index > 0) messages.push([]);
    const startsGroup = isAtTop || outcome !== refused[index - 1]?.outcome;
    messages.at(-1)?.push(startsGroup && ['\n', bold(heading(outcome))], `• ${cut(name, NAME_LENGTH)}`);
  });
  return messages.map((parts) => lines(...parts));
}
