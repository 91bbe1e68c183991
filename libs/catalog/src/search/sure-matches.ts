import { BodyFitter } from './body-fit';
import type { Candidates } from './candidates';
import { spellingsIn } from './guesses';
import { HeadSearch } from './head-search';
import type { ParsedQuery } from './parse-query';
import { understand } from './question';

/** A book may be the one asked for if it has one of so many of the rarest words. */
const RAREST = 3;

/** Which of these books a finished search is sure of. No word is taken for unfinished or for a typo. */
export function sureMatches(books: Candidates, typed: ParsedQuery, nums: number[]): string[] {
  const question = understand({ ...typed, terms: typed.terms.map((term) => ({ ...term, prefix: false })) });
  const head = new HeadSearch(books, question, () => 0);
  head.terms.addOtherForms();
  const { exact, telling } = head.terms;
  const terms = head.terms.required();
  const matches = books.among(nums, terms);
  if (terms.length === 0) return matches.map(({ id }) => id);

  const near = telling.slice(0, RAREST).flatMap((term) => books.among(nums, [...exact, term]));
  head.consider([...matches, ...near]);
  const inHead = head.fits.filter(
    (fit) => head.isSure(fit) && (fit.named >= 0.8 || spellingsIn(fit, head.matcher).size === 0),
  );
  const fitter = new BodyFitter(books, question, terms);
  const inBody = matches.filter((book) => telling.length === 0 || fitter.fit(book).sure);
  return [...new Set([...inHead.map(({ book }) => book.id), ...inBody.map(({ id }) => id)])];
}
