import { lexicon, type Phrase, type PhraseKind } from './lexicon';

/** A typed word, as small talk is told by. */
export interface Spoken {
  token: string;
  capitalized: boolean;
  /** A comma or the like follows it. */
  endsClause: boolean;
}

export interface SmallTalk {
  /** How many words at each end are no part of what is asked for. */
  before: number;
  after: number;
  /** The same, with the filler that the title itself may begin or end in: `do you have good omens`. */
  atMost: { before: number; after: number };
  kinds: Set<PhraseKind>;
}

/** These alone make no small talk: `I Am Legend` is a title. */
const WEAK: PhraseKind[] = ['articles', 'links', 'filler'];

const NONE: SmallTalk = { before: 0, after: 0, atMost: { before: 0, after: 0 }, kinds: new Set() };

/** The phrases of one language that follow one another from one end of the words. */
function phrasesFrom(words: Spoken[], language: string, atEnd: boolean): Phrase[] {
  const index = atEnd ? lexicon().byLastToken : lexicon().byFirstToken;
  const phrases: Phrase[] = [];
  for (let taken = 0; taken < words.length; taken += phrases.at(-1)!.tokens.length) {
    const fits = ({ tokens }: Phrase): boolean =>
      tokens.every((token, step) => {
        const at = step + (atEnd ? words.length - taken - tokens.length : taken);
        // `The Book of Dust` is written as a title. German gives every noun a capital, and English one pronoun.
        const inTitle = at > 0 && words[at]?.capitalized && !words[at - 1]!.endsClause;
        return words[at]?.token === token && (!inTitle || language === 'de' || token === 'i');
      });
    const next = index
      .get(words[atEnd ? words.length - 1 - taken : taken]!.token)
      ?.find(
        (phrase) =>
          phrase.language === language && taken + phrase.tokens.length <= words.length && fits(phrase),
      );
    if (!next) break;
    phrases.push(next);
  }
  return phrases;
}

const lengthOf = (phrases: Phrase[]): number => phrases.reduce((sum, { tokens }) => sum + tokens.length, 0);

function smallTalkIn(words: Spoken[], language: string): SmallTalk {
  const opening = phrasesFrom(words, language, false);
  const kindsOf = (phrases: Phrase[]): Set<PhraseKind> => new Set(phrases.map(({ kind }) => kind));
  const onlyGreets = opening.every(({ kind }) => kind === 'greetings' || WEAK.includes(kind));
  if (onlyGreets && lengthOf(opening) === words.length && kindsOf(opening).has('greetings'))
    return { ...NONE, before: words.length, kinds: kindsOf(opening) };

  // `Hello, Dracula` greets, and `Hello Kitty` does not.
  const isStrong = ({ kind }: Phrase, at: number): boolean =>
    kind === 'greetings' ? words[lengthOf(opening.slice(0, at + 1)) - 1]!.endsClause : !WEAK.includes(kind);
  const last = opening.findLastIndex(isStrong);
  const joinsOn = last >= 0 && opening[last]!.kind.startsWith('book') && opening[last + 1]?.kind === 'links';
  const before = opening.slice(0, last + (joinsOn ? 2 : 1));

  const closing = phrasesFrom(words.slice(lengthOf(before)), language, true);
  const after = closing.slice(0, closing.findLastIndex(({ kind }) => !WEAK.includes(kind)) + 1);
  // Japanese, Korean and Hindi join the request to the title with a particle.
  const particle = closing[after.length];
  if (after.length > 0 && particle && particle.kind !== 'articles' && particle.tokens[0]! > '\u0900')
    after.push(particle);
  const kinds = kindsOf([...before, ...after]);
  const withFiller = (phrases: Phrase[], sure: Phrase[]): number =>
    lengthOf(
      phrases.slice(0, Math.max(phrases.findLastIndex(({ kind }) => kind === 'filler') + 1, sure.length)),
    );
  const atMost = { before: withFiller(opening, before), after: withFiller(closing, after) };
  // In `some good horror books` there is no title for the filler to begin.
  const isShelf = after.some(({ kind }) => kind === 'books') && atMost.before + atMost.after < words.length;
  return { before: isShelf ? atMost.before : lengthOf(before), after: lengthOf(after), atMost, kinds };
}

/** The request around a title, in whichever language explains the most words: `do you have … please`. */
export function findSmallTalk(words: Spoken[]): SmallTalk {
  const { byFirstToken, byLastToken } = lexicon();
  const ends = [byFirstToken.get(words[0]?.token ?? ''), byLastToken.get(words.at(-1)?.token ?? '')];
  let best = NONE;
  for (const language of new Set(ends.flatMap((phrases = []) => phrases.map(({ language }) => language)))) {
    const found = smallTalkIn(words, language);
    if (found.before + found.after > best.before + best.after) best = found;
  }
  return best;
}
