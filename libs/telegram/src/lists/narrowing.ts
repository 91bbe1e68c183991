import type { Book, BookQuery } from '@anaquel/catalog';
import { languageName } from '@anaquel/i18n';
import type { InlineKeyboardButton } from 'telegraf/types';
import { DOT } from '../cards/book-text';
import type { BotContext } from '../handling/bot-context';
import { inRows, type Keyboard, ticked } from '../messages/view';

const SORTS = ['best', 'newest', 'title', 'year'] as const;
const CHOICES_PER_ROW = 3;
const MOST_CHOICES = 9;
/** The language that lifts a reader's reading languages. */
export const ALL_LANGUAGES = 'all';

/** How a reader has sorted a list of books, and what they have kept it to. */
export interface Narrowing extends Pick<BookQuery, 'language' | 'format'> {
  sort?: (typeof SORTS)[number];
}

/** What is worth offering for one list. */
export interface NarrowingChoices {
  canSort: boolean;
  languages: string[];
  /** Some of its books, for their formats. */
  books: Book[];
}

export function encodeNarrowing({ sort, language, format }: Narrowing): string {
  return [sort?.[0], language, format].join().replace(/,+$/, '');
}

export function decodeNarrowing(encoded = ''): Narrowing {
  const [initial, language = '', format] = encoded.split(',');
  return {
    sort: SORTS.find((sort) => sort[0] === initial),
    language: language || undefined,
    format: format || undefined,
  };
}

function labelOf({ t, locale }: BotContext, { sort, language, format }: Narrowing): string {
  const inLanguage =
    language === ALL_LANGUAGES ? t('narrow.allLanguages') : language && languageName(language, locale);
  return [sort && t(`narrow.sort.${sort}`), inLanguage, format?.toUpperCase()].filter(Boolean).join(DOT);
}

/** The button that offers the choices. It shows those that are made. */
export function narrowingLabel(ctx: BotContext, narrowing: Narrowing): string {
  return `🎚 ${labelOf(ctx, narrowing) || ctx.t('narrow.button')}`;
}

/** A tap makes a choice, or takes it back. `show` gives null for a choice that does not fit in a button. */
export function narrowingButtons(
  ctx: BotContext,
  current: Narrowing,
  { canSort, languages, books }: NarrowingChoices,
  show: (label: string, narrowing: Narrowing) => InlineKeyboardButton | null,
): Keyboard {
  const choices = (field: keyof Narrowing, values: readonly string[], width = CHOICES_PER_ROW): Keyboard => {
    const chosen = current[field];
    const offered = [...new Set([...values, chosen ?? []].flat())];
    if (offered.length < 2 && !chosen) return [];
    const buttons = offered
      .filter((value, index) => index < MOST_CHOICES || value === chosen)
      .map((value) =>
        show(ticked(labelOf(ctx, { [field]: value }), value === chosen), {
          ...current,
          [field]: value === chosen ? undefined : value,
        }),
      );
    return inRows(
      buttons.filter((button) => button !== null),
      width,
    );
  };
  const formats = books.flatMap(({ files }) => files.map(({ format }) => format));
  return [
    ...choices('sort', canSort ? SORTS : [], 2),
    ...choices('language', languages),
    ...choices('format', formats),
  ];
}
