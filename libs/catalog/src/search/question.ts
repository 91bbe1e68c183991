import { lexicon, numberOf } from './language/lexicon';
import { findSmallTalk, type Spoken } from './language/small-talk';
import type { ParsedQuery, Term } from './parse-query';

/** `minor` is an article, a preposition, an initial, or the `book` of `book 2`. */
export type Role = 'telling' | 'number' | 'minor' | 'chat';

/** One token of a search. In a script without spaces that is one character. */
export interface Word extends Spoken {
  /** The typed term that it is part of. */
  term: Term;
  start: number;
  end: number;
  role: Role;
  number?: number;
  /** What a library's record may lack: a shop's words in brackets or after a colon, or the rest of a request. */
  aside: 'note' | 'subtitle' | 'filler' | null;
  /** Counts the parts that dashes, brackets, colons and `by` make. */
  part: number;
}

/** What a search asks for, as far as its text alone tells. */
export interface Question extends Pick<ParsedQuery, 'text' | 'terms'> {
  words: Word[];
  /** `asked` for `books about whales`. `likely` for `whale books`, which could also name an author or a series. */
  subject: 'asked' | 'likely' | null;
  /** It has capitals or minor words, so the same words scattered in a synopsis are not what is meant. */
  readsAsTitle: boolean;
  onlyGreets: boolean;
  /** The text without its small talk. */
  wanted: string;
}

/** Quoted text and text after a field's name are searched for just as they are. */
export function isExact(term: Term): boolean {
  return term.literal || term.field !== null;
}

function roleOf(token: string, term: Term): Role {
  if (term.tokens.length > 1 || isExact(term)) return 'telling';
  const isInitial = token.length === 1 && token > '9' && token < '\u0530';
  if (isInitial || lexicon().minorWords.has(token)) return 'minor';
  return numberOf(token) === undefined ? 'telling' : 'number';
}

function wordsOf({ text, terms }: Pick<ParsedQuery, 'text' | 'terms'>): Word[] {
  const words: Word[] = [];
  const shouts = !/\p{Ll}/u.test(text);
  let [brackets, afterColon, part, position] = [0, false, 0, 0];
  for (const term of terms) {
    const gap = text.slice(position, term.start);
    if (gap !== ' ' && !term.field) {
      for (const sign of gap)
        brackets = Math.max(brackets + +'([{（【'.includes(sign) - +')]}）】'.includes(sign), 0);
      if (/[:：;]/.test(gap)) afterColon = true;
      if (/\s\p{Pd}|--|[–—]/u.test(gap)) afterColon = false;
      if (/[:：;()[\]（）【】–—/|]|\s\p{Pd}|--/u.test(gap)) part++;
      if (words.length > 0) words.at(-1)!.endsClause = /[,.!?，。！？、،]/.test(gap);
    }
    if (term.tokens[0] === 'by') [afterColon, part] = [false, part + 1];
    position = term.end;
    if (term.field === 'tags') continue;
    let start = term.start;
    for (const [at, token] of term.tokens.entries()) {
      const end = at === term.tokens.length - 1 ? term.end : Math.min(start + token.length, term.end);
      const capitalized = !shouts && text[start] !== text[start]?.toLowerCase();
      const aside = brackets > 0 ? 'note' : afterColon ? 'subtitle' : null;
      const [role, number] = [roleOf(token, term), numberOf(token)];
      words.push({ token, term, start, end, role, number, aside, part, capitalized, endsClause: false });
      start = end;
    }
  }
  return words;
}

/** `twenty two` is one number, and so is `nineteen eighty four`. */
function joinNumbers(words: Word[]): void {
  const spelled = ({ role, token, number = 0 }: Word): number =>
    role === 'number' && token > '9' && !/^[ivx]+$/.test(token) ? number : 0;
  for (let at = words.length - 1; at > 0; at--) {
    const [first, second] = [spelled(words[at - 1]!), spelled(words[at]!)];
    if (first < 10 || first >= 100 || second === 0 || second >= 100 || (second < 10 && first % 10 > 0))
      continue;
    words[at - 1]!.number = second < 10 ? first + second : first * 100 + second;
    Object.assign(words[at]!, { role: 'minor', number: undefined });
  }
}

/** `book 2`, `second book`, `vol. I` and `#2.5` are each one number. */
function readVolumes(words: Word[], text: string): void {
  for (const [at, word] of words.entries()) {
    if (word.number === undefined || isExact(word.term)) continue;
    const next = words[at + 1];
    const labels = [words[at - 1], next].filter((other) => other && lexicon().volumeWords.has(other.token));
    for (const label of labels) label!.role = 'minor';
    if (labels.length > 0 || (at > 0 && !next && word.role === 'minor')) word.role = 'number';
    if (word.role === 'number' && next && /^\d+\.\d$/.test(text.slice(word.start, next.end))) {
      word.number += next.number! / 10;
      Object.assign(next, { role: 'minor', number: undefined });
    }
  }
}

export function understand(query: Pick<ParsedQuery, 'text' | 'terms'>): Question {
  const { text } = query;
  const words = wordsOf(query);
  joinNumbers(words);
  readVolumes(words, text);
  const spoken = words.map((word) => (isExact(word.term) ? { ...word, token: '' } : word));
  const { before, after, atMost, kinds } = findSmallTalk(spoken);
  const rest = words.slice(before, words.length - after);
  const onlyGreets = before > 0 && rest.length === 0 && kinds.has('greetings');
  const chats = rest.length < words.length && rest.some(({ role }) => role !== 'minor');
  if (chats) for (const word of words) if (!rest.includes(word)) word.role = 'chat';
  const core = words.slice(atMost.before, words.length - atMost.after);
  if (chats && core.some(({ role }) => role !== 'minor'))
    for (const word of rest) if (!core.includes(word)) word.aside = 'filler';

  const asked = chats ? rest : words;
  const closesQuote = (at: number): number => at + +/["”»)\]]/.test(text[at] ?? '');
  const opensQuote = (at: number): number => at - +/["“„«]/.test(text[at - 1] ?? '');
  return {
    text,
    terms: query.terms,
    words,
    subject: !chats ? null : kinds.has('about') ? 'asked' : kinds.has('books') ? 'likely' : null,
    readsAsTitle: asked.some((word, at) => word.role === 'minor' || (at > 0 && word.capitalized)),
    onlyGreets,
    wanted: chats
      ? text
          .slice(before && opensQuote(rest[0]!.start), after ? closesQuote(rest.at(-1)!.end) : undefined)
          .replace(/[?？؟]+$/, '')
      : text,
  };
}
