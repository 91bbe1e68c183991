import type { Snapshot } from '../store/snapshot';
import type { Candidate } from './candidates';
import type { Fit } from './head-fit';
import type { Question } from './question';
import type { SearchTerm, SearchTerms } from './search-terms';
import { isNear, neighbours } from './spelling';
import { allOf, placeOf, type WordMatcher } from './word-matcher';

const SAME_GIVEN_NAME = 3;
const SPLIT_LETTERS = { from: 5, to: 24 };

const tokensOf = ({ title, authors, series }: Candidate): string[] =>
  `${title} ${authors} ${series}`.split(' ');

/** Takes the words of books that have the rest of a search for those that they lack: typos, and `Julio` Verne. */
export function guessFromBooks(books: Candidate[], terms: SearchTerms, matcher: WordMatcher): void {
  const words = terms.telling.filter(
    ({ tokens }) => tokens.length === 1 && tokens[0]!.length >= 3 && tokens[0]! > '9',
  );
  for (const book of books) {
    const tokens = tokensOf(book);
    for (const term of words) {
      const typed = term.tokens[0]!;
      if (tokens.includes(typed)) continue;
      const edits = terms.vocabulary.heads(typed) > 0 ? 1 : 2;
      const near = tokens.filter((token) => token[0] !== '_' && isNear(typed, token, edits));
      const surname = matcher.words[placeOf(term.words) + 1]?.token;
      const given = book.authors.slice(0, book.authors.indexOf(' '));
      if (
        surname &&
        book.authors.endsWith(` ${surname}`) &&
        given.startsWith(typed.slice(0, SAME_GIVEN_NAME))
      )
        near.push(given);
      if (
        near.length === 0 &&
        tokens.some((token, at) => typed.startsWith(token) && typed === token + tokens[at + 1])
      )
        near.push(' ');
      for (const token of near) matcher.accept(token, term.words, 'guess');
    }
  }
}

/** Gives terms the spellings that the catalogue has near them. Says whether there are any. */
export function guessFromVocabulary(
  catalog: Snapshot,
  terms: SearchTerms,
  suspects: SearchTerm[],
  { index, edits, splits }: { index: 'head' | 'body'; edits: 1 | 2; splits?: boolean },
): boolean {
  let guessed = false;
  for (const term of suspects) {
    const [typed = '', another] = term.tokens;
    if (another !== undefined || /\d/.test(typed)) continue;
    const forms = neighbours(catalog, index, typed, edits);
    if (index === 'head' && edits === 1) forms.push(...terms.vocabulary.homophones(typed));
    if (splits && typed.length >= SPLIT_LETTERS.from && typed.length <= SPLIT_LETTERS.to)
      for (let cut = 1; cut < typed.length; cut++) forms.push(`${typed.slice(0, cut)} ${typed.slice(cut)}`);
    const others = forms.filter((form) => form !== typed && !term.forms?.includes(form));
    terms.addForms(term, others, 'guess');
    guessed ||= others.length > 0;
  }
  return guessed;
}

/** For each word that was only guessed to be in a book, what the book has. Two words may be one there. */
export function spellingsIn(fit: Fit, matcher: WordMatcher): Map<number, string> {
  const guessed = fit.guess & ~(fit.typed | fit.begun | fit.inflected);
  const spellings = new Map<number, string>();
  const tokens = guessed ? tokensOf(fit.book) : [];
  for (const [at, { token: typed }] of matcher.words.entries()) {
    if (!(guessed & (1 << at))) continue;
    const token = tokens.find((own) => matcher.standsFor(own) && allOf(matcher.standsFor(own)!) & (1 << at));
    const first = tokens.find((own, place) => typed.startsWith(own + tokens[place + 1]));
    if (token) spellings.set(at, at > 0 && spellings.get(at - 1) === token ? '' : token);
    else if (first) spellings.set(at, `${first} ${typed.slice(first.length)}`);
  }
  return spellings;
}

/** The typed text, with some of its words spelled otherwise. */
export function respelled({ text }: Question, matcher: WordMatcher, spellings: Map<number, string>): string {
  return [...spellings]
    .sort(([a], [b]) => b - a)
    .reduce((result, [at, spelling]) => {
      const { start, end } = matcher.words[at]!;
      return result.slice(0, start) + spelling + result.slice(end);
    }, text)
    .replace(/\s+/g, ' ')
    .trim();
}
