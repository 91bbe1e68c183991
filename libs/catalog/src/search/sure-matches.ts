import { isbnDigits } from '../text/isbn';
import { BodyFitter } from './body-fit';
import type { Candidates } from './candidates';
import { spellingsIn } from './guesses';
import { HeadSearch } from './head-search';
import type { Fit } from './head-fit';
import type { ParsedQuery } from './parse-query';
import { understand } from './question';

/** A book may be the one asked for if it has one of so many of the rarest words. */
const RAREST = 3;

function namesTheBook({ spelled, mainTitle, reading, otherVolume }: Fit): boolean {
  return !otherVolume && (spelled === 'whole' || mainTitle >= 0.8 || reading === 'volume');
}

/**
 * Which of these books a finished search is sure of. No word is taken for unfinished or for a typo.
 * `onlyNamed` keeps those whose title, volume or ISBN it gives, and not just their author, series or subject.
 */
export function sureMatches(
  books: Candidates,
  typed: ParsedQuery,
  nums: number[],
  onlyNamed = false,
): string[] {
  const question = understand({ ...typed, terms: typed.terms.map((term) => ({ ...term, prefix: false })) });
  const head = new HeadSearch(books, question, () => 0);
  head.terms.addOtherForms();
  const { exact, telling } = head.terms;
  const terms = head.terms.required();
  const matches = books.among(nums, terms);
  if (onlyNamed ? isbnDigits(typed.text) : terms.length === 0) return matches.map(({ id }) => id);
  if (terms.length === 0) return [];

  const near = telling.slice(0, RAREST).flatMap((term) => books.among(nums, [...exact, term]));
  head.consider([...matches, ...near]);
  const inHead = head.fits.filter(
    (fit) => head.isSure(fit) && (fit.named >= 0.8 || spellingsIn(fit, head.matcher).size === 0),
  );
  if (onlyNamed) return inHead.filter(namesTheBook).map(({ book }) => book.id);
  const fitter = new BodyFitter(books, question, terms);
  const inBody = matches.filter((book) => telling.length === 0 || fitter.fit(book).sure);
  return [...new Set([...inHead.map(({ book }) => book.id), ...inBody.map(({ id }) => id)])];
}
