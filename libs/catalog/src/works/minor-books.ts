import type { Book } from '../book';
import { fold } from '../text/fold';

const NUMBER = String.raw`(?:\d+|[ivxl]+|one|two|three|four|five|six|seven|eight|nine|ten)`;
const ORDINAL = String.raw`(?:\d+|\d+(?:st|nd|rd|th)|first|second|third|fourth|erster|zweiter|dritter|primera|segunda)`;
const PART =
  'vol|vols|volume|volumes|volumen|v|part|parts|parte|partie|tome|tomo|t|band|bd|teil|deel|osa|kotet|resz|no|nr|number|issue|chapters?|том|часть';
const PART_OF_BOOK = new RegExp(
  `(?:^| )(?:(?:${PART}) ${NUMBER}|${ORDINAL} (?:${PART}|series)|\\d+ (?:of|de|von|van|di) \\d+)(?: |$)| (?:book|libro|livre|buch|canto) ${NUMBER}$`,
);
const MONTH = 'january|february|march|april|may|june|july|august|september|october|november|december';
/** Catalogues, indexes and issues of periodicals. */
const FOR_REFERENCE = new RegExp(
  `^(?:(?:the|an?) )?(?:\\S+ ){0,2}(?:index|indice|catalog(?:ue|o|us)?|katalog|bibliograph(?:y|ie)|bibliografia|directory|checklist)(?: (?:of|to|for|de|des|del|der|van) |$)` +
    `|(?:^| )(?:copyright renewals|annual report|linked index|an index of|table of contents|(?:${MONTH}) (?:\\d\\d? )?\\d{4})(?: |$)`,
);

/** Whether folded words name a volume, a part or an issue. */
export function isPartOfBook(words: string): boolean {
  return PART_OF_BOOK.test(words);
}

/** A book that people look up but do not pick up: a piece of a longer one, a catalogue, an index. */
export function isMinor(title: string): boolean {
  const words = fold(title);
  return isPartOfBook(words) || FOR_REFERENCE.test(words);
}

/** A minor book that is not simply a volume of a series, as a comic's is. It is never suggested. */
export function isStray({ title, series }: Book): boolean {
  return !series && isMinor(title);
}

/** Whether a reader who has not asked for this book could start reading here. */
export function isGoodStart(book: Book): boolean {
  return !isStray(book) && (book.series?.index ?? 1) <= 1;
}
