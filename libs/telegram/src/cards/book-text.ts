import type { Book, FullBook } from '@anaquel/catalog';
import type { Offer } from '@anaquel/files';
import { foreignLanguageName, formatRating, formatSize, type Locale } from '@anaquel/i18n';
import { bold, cut, italic, joined, lines, paragraphs, quote, type Text } from '../messages/text';

const AUTHORS_SHOWN = 3;
const NAME_LENGTH = 60;
const CARD_TITLE_LENGTH = 200;
const TAGS_SHOWN = 4;
/** Longer ones are a librarian's headings, which tell a reader little. */
const TAG_LENGTH = 30;
const COLUMNS_SHOWN = 4;
const COLUMN_LENGTH = 80;
const SYNOPSIS_LENGTH = 1500;
/** About what a phone shows of a full-width button. */
export const LABEL_LENGTH = 48;

/** Of a title among others. */
export const LISTED_TITLE_LENGTH = 120;
export const DOT = ' · ';
export const ICONS = { author: '👤', series: '📚', tag: '🏷', search: '🔎' };

export function authorsOf({ authors }: Book): string {
  const names = authors.slice(0, AUTHORS_SHOWN).map(({ name }) => cut(name, NAME_LENGTH));
  return names.join(', ') + (authors.length > AUTHORS_SHOWN ? ` +${authors.length - AUTHORS_SHOWN}` : '');
}

export function placeInSeries({ series }: Book): string {
  return typeof series?.index === 'number' ? `#${series.index}` : '';
}

export function seriesOf(book: Book): string {
  return book.series ? `${cut(book.series.name, NAME_LENGTH)} ${placeInSeries(book)}`.trimEnd() : '';
}

/** The year, and the language unless it is the reader's: what tells editions apart. */
export function editionOf({ year, language }: Book, locale: Locale): string {
  return [year, foreignLanguageName(language, locale)].filter(Boolean).join(DOT);
}

export function formatsOf({ files }: Book): string {
  return files.map(({ format }) => format.toUpperCase()).join(', ');
}

export function fileLabel({ format, size }: Book['files'][number], locale: Locale, separator = DOT): string {
  return format.toUpperCase() + separator + formatSize(size, locale);
}

/** A conversion's size is not known until it is made. */
export function offerLabel({ format, source, converted }: Offer, locale: Locale): string {
  return converted ? format.toUpperCase() : fileLabel(source, locale);
}

/** A book in a message that tells of new ones. */
export function newBookText(book: Book): Text {
  return lines(bold(cut(book.title, LISTED_TITLE_LENGTH)), joined(DOT, [authorsOf(book), seriesOf(book)]));
}

/** The synopsis comes last, so it is what gets cut to fit a caption. */
export function cardText(book: Book & Partial<FullBook>, locale: Locale): Text {
  const { columns = [] } = book;
  const tags = (book.tags ?? []).filter((tag) => tag.length <= TAG_LENGTH).slice(0, TAGS_SHOWN);
  return paragraphs(
    lines(
      bold(cut(book.title, CARD_TITLE_LENGTH)),
      authorsOf(book),
      joined(DOT, [
        book.series && italic(seriesOf(book)),
        editionOf(book, locale),
        formatRating(book.rating),
      ]),
      tags.length > 0 && [ICONS.tag, ' ', tags.join(DOT)],
      ...columns.slice(0, COLUMNS_SHOWN).map(({ name, value }) => cut(`${name}: ${value}`, COLUMN_LENGTH)),
    ),
    book.description && quote(cut(book.description, SYNOPSIS_LENGTH)),
  );
}
