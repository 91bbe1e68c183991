import { BREAK } from '../text/head-words';
import { add, allOf, type Found, type WordMatcher, type WordSet } from './word-matcher';

/** Between two authors, and not between a name and its other spellings. */
export const AUTHOR_BREAK = new RegExp(`(?<! _)${BREAK}(?!_ )`);

/** A catalogue ends a name with these, and then starts it with the surname: `Tolstoy, Leo, graf`. */
const RANKS = /^(?:sir|mrs|lady|lord|baron(?:ess)?|earl|graf|kniaz|count(?:ess)?|saint|freiherr)$/;

/** How a book's authors fit a search. */
export interface AuthorsFit extends Found {
  /** The best named of them. */
  at: number;
  words: WordSet;
  surname: WordSet;
  share: number;
  /** The surname is neither as typed nor another spelling of it. */
  isMisspelled: boolean;
  isMiddle: boolean;
}

/** `text` is a book's `authors`. */
export function fitAuthors(matcher: WordMatcher, text: string): AuthorsFit {
  const best: AuthorsFit = {
    typed: 0,
    begun: 0,
    inflected: 0,
    guess: 0,
    at: -1,
    words: 0,
    surname: 0,
    share: 0,
    isMisspelled: false,
    isMiddle: false,
  };
  for (const [at, name] of (text.includes('_') ? text.split(AUTHOR_BREAK) : [text]).entries()) {
    const author = matcher.align(name);
    if (!allOf(author)) continue;
    // `Hope` is not a form of `hopes`. Languages that do inflect names write them in other scripts.
    if (name < '\u0370') author.inflected = 0;
    add(best, author, -1);
    const words = author.typed | author.guess | author.inflected;
    const { tokens } = author;
    // Any name but the first may be a surname, as Cervantes is. Chinese, Japanese and Korean ones come first.
    const startsWithSurname = name >= '\u3000' || tokens.length === 1 || RANKS.test(tokens.at(-1)!);
    const place = tokens.findLastIndex(
      (token, place) =>
        author.words[place]! & words &&
        (place === 0
          ? startsWithSurname
          : name < '\u3000' && (token.length > 2 || place === tokens.length - 1)),
    );
    const surname = place < 0 ? 0 : author.words[place]! & words;
    const share = words === allOf(author) ? matcher.shareOfTokens(author, 0, tokens.length) : 0;
    const isMisspelled = (surname & author.guess) !== 0 && !matcher.homophones.has(tokens[place]!);
    // A later name must fit clearly better, as it may be a translator's.
    if (share + +(surname > 0) > best.share + +(best.surname > 0) + (best.at < 0 ? 0 : 0.15))
      Object.assign(best, {
        at,
        words,
        surname,
        share,
        isMisspelled,
        isMiddle: place > 0 && place < tokens.length - 1,
      });
  }
  return best;
}
