import type { Fit } from './head-fit';
import type { Question } from './question';
import { allOf, type WordMatcher, type WordSet } from './word-matcher';

const WHOLE = 0.8;

/** Decides whether a book is the one asked for, or only near it. */
export class Sureness {
  /** The telling words that a record is expected to have. */
  private readonly expected: WordSet;
  private readonly minor: WordSet;
  private readonly subtitle: WordSet;

  constructor(
    private readonly question: Question,
    private readonly matcher: WordMatcher,
    private readonly telling: WordSet,
  ) {
    const isYear = (number = 0): boolean => number >= 1000;
    this.expected = telling & matcher.where(({ aside, number }) => !aside && !isYear(number)) || telling;
    this.subtitle = matcher.where(({ aside }) => aside === 'subtitle');
    this.minor = matcher.where(({ role, token }) => role === 'minor' && token.length > 1);
  }

  of(fit: Fit): boolean {
    if (fit.spelled) return true;
    if (fit.otherVolume && !(fit.mainTitle >= WHOLE && !(this.expected & ~allOf(fit)))) return false;
    const found = allOf(fit);
    const missing = this.telling & ~found;
    if (!missing) {
      // `The Winds of Winter` is not `Winter Wind and Other Poems`.
      const isAsTyped = !((this.telling | this.minor) & ~(fit.typed | fit.begun));
      if (
        fit.author >= 0 ||
        (isAsTyped && (!this.minor || fit.inOrder >= 0.6 || this.question.subject !== null))
      )
        return true;
      return fit.named >= (this.question.readsAsTitle ? 0.6 : fit.guess ? 0.3 : 0);
    }
    if (fit.mainTitle < WHOLE && fit.reading !== 'volume' && fit.named < 0.7) return false;
    // `Harry Potter: The Lost Tales` is not `Harry Potter: Film Wizardry`, nor just any book of the series.
    if (!(this.expected & missing))
      return (
        fit.author >= 0 || (fit.reading !== 'series' && !(fit.hasOtherSubtitle && missing & this.subtitle))
      );
    const explained = this.matcher.share(fit, this.expected);
    if (fit.author >= 0 && fit.reading === 'title') return this.fillsItsPart(fit) || explained >= 0.6;
    return explained >= WHOLE;
  }

  /** Whether the title is all there is between two dashes, brackets or the like. */
  private fillsItsPart(fit: Fit): boolean {
    const part = this.matcher.firstOf(fit.titleWords & this.telling)?.part;
    return !(this.matcher.where((word) => word.part === part) & this.telling & ~allOf(fit));
  }
}
