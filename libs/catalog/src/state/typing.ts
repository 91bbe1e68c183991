import { UNSPACED } from '../text/fold';

/** A pause after which the next search is a new one, whatever its text. */
const PAUSE_MS = 30_000;
/** How many characters at the end may be typed anew between two searches. */
const REPLACED = 2;
const MAX_REPEATS = 10;
const COMPOSED = 5;
const UNSPACED_TEXT = new RegExp(UNSPACED, 'u');

export interface Miss {
  query: string;
  /** Asked when the miss is counted: a book that the asker merely may not see is not missing. */
  isLacking: () => boolean;
}

function commonLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** One reader's searches as they type. It tells the search that they meant from the keystrokes on the way. */
export class Typing {
  private text = '';
  private at = -Infinity;
  /** Whether the text was reached by typing on from another. */
  private isTyped = false;
  /** The last text that was reached by typing on, if it missed: once for each time that it was sent. */
  private misses: Miss[] = [];
  private missLength = 0;

  get isOver(): boolean {
    return performance.now() - this.at > PAUSE_MS;
  }

  /** Takes the next search, which is a miss or not. Returns the earlier misses that are now known to be meant. */
  next(text: string, miss: Miss | null): Miss[] {
    const step = this.stepTo(text);
    // Deleting most of a search ends it. Deleting a little mends it.
    const ends = step === 'new' || (step === 'deletes' && 2 * text.length < this.missLength);
    const meant = ends ? this.end() : [];
    [this.text, this.at] = [text, performance.now()];
    if (step === 'new' || step === 'types') {
      [this.misses, this.missLength, this.isTyped] = [miss ? [miss] : [], text.length, step === 'types'];
    } else if (step === 'repeats' && miss && !this.isTyped && this.misses.length < MAX_REPEATS)
      this.misses.push(miss);
    return meant;
  }

  end(): Miss[] {
    return this.misses.splice(0);
  }

  private stepTo(text: string): 'new' | 'types' | 'deletes' | 'repeats' {
    const common = commonLength(text, this.text);
    if (this.isOver || common === 0) return 'new';
    if (common === text.length) return text === this.text ? 'repeats' : 'deletes';
    // An input method for Chinese, Japanese or Korean replaces the last characters as it goes.
    const replaceable = UNSPACED_TEXT.test(text) ? COMPOSED : text.length > this.text.length ? REPLACED : 0;
    return common >= this.text.length - replaceable ? 'types' : 'new';
  }
}
