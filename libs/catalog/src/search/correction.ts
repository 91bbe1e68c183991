import type { Snapshot } from '../store/snapshot';
import { bodyText, type Candidate, candidates } from './candidates';
import type { Edit } from './cursor';
import type { Filter } from './filter';
import {
  anyOf,
  type Index,
  matchExpression,
  phraseCost,
  termClause,
  termsExpression,
} from './match-expression';
import { occurrences } from './occurrences';
import { type Term, wordsIn } from './parse-query';
import { EXACT_TITLE, inHead, Scorer } from './scoring';
import { neighbours } from './spelling';

const WINDOW = 30;
const MAX_UNKNOWN_WORDS = 3;
/** Attempts that take a lookup for each word are made for queries up to this long. */
const SHORT_QUERY = 5;
const MAX_WORDS = 48;
const MAX_RUN = 30;
const MAX_PHRASE_COST = 30_000;

interface Option {
  edits: Edit[];
  score: number;
}

const textOf = (term: Term): string => term.tokens.join(' ');
const respelled = (term: Term, text: string): Term => ({ ...term, tokens: text.split(' '), prefix: false });

/** The option with the fewest edits, then the best score, then the most books behind it. */
function best(options: Option[]): Edit[] | null {
  const votes = new Map<string, number>();
  for (const { edits } of options) votes.set(String(edits), (votes.get(String(edits)) ?? 0) + 1);
  const worth = ({ edits, score }: Option): number => score + Math.log(votes.get(String(edits))!);
  return options.sort((a, b) => a.edits.length - b.edits.length || worth(b) - worth(a))[0]?.edits ?? null;
}

/**
 * Finds the smallest change that gives a query with no match some. Every guess is tried inside the filter,
 * so a correction never reveals a word of a book that the caller may not see.
 */
export class Correction {
  constructor(
    private readonly catalog: Snapshot,
    private readonly terms: Term[],
    private readonly filter: Filter,
  ) {}

  find(scope: Filter): Edit[] | null {
    const { catalog, terms } = this;
    const phrases = terms.reduce((sum, term) => sum + phraseCost(catalog, term), 0);
    if (terms.length > MAX_WORDS || phrases > MAX_PHRASE_COST) return null;
    // Words that are right, of books that a chosen filter leaves out, are not mistakes.
    const filtered = this.filter.required.length > scope.required.length;
    if (filtered && (this.finds('head', terms, scope) || this.finds('body', terms, scope))) return null;
    const loose = terms.filter((term) => !term.literal);
    const unknown = this.unknownWords(scope);
    if (unknown.length > MAX_UNKNOWN_WORDS) return null;
    const within = (index: Index, edits: 1 | 2) => (term: Term) =>
      neighbours(catalog, index, textOf(term), edits);
    const splits = (term: Term): string[] => {
      const letters = term.tokens.length === 1 && !/\d/.test(textOf(term)) ? [...textOf(term)] : [];
      const cuts = letters.length >= 5 && letters.length <= 24 ? [...letters.keys()].slice(1) : [];
      return cuts.map((cut) => `${letters.slice(0, cut).join('')} ${letters.slice(cut).join('')}`);
    };
    const single = unknown.length === 1 ? unknown : [];
    return (
      this.respell('head', unknown, within('head', 1)) ??
      this.respell('head', single, splits) ??
      this.join(loose) ??
      // A word that some book has is changed only if that gives a match in a title, an author or a series.
      this.respell(
        'head',
        loose.length <= SHORT_QUERY && loose.length > unknown.length ? loose : [],
        within('head', 1),
      ) ??
      this.respell('head', unknown, (term) => [...within('head', 1)(term), ...within('head', 2)(term)]) ??
      this.respell('body', unknown, within('body', 1)) ??
      this.respell('body', single, within('body', 2)) ??
      this.breakUp(single[0]) ??
      (unknown.length > 1 ? null : this.drop(unknown.length > 0 ? unknown : loose))
    );
  }

  /** A title may have quotation marks of its own, and a mistake between them. A search all in quotes is exact. */
  findInQuotes(text: string, scope: Filter): Edit[] | null {
    const { catalog, terms } = this;
    const isQuoted = ({ literal, field }: Term): boolean => literal && field !== 'tags';
    if (!terms.some(isQuoted) || terms.every(({ literal }) => literal)) return null;
    const words = terms.flatMap((term) => (isQuoted(term) ? wordsIn(text, term) : term));
    if (words.length > MAX_WORDS) return null;
    const unquoted = new Correction(catalog, words, this.filter);
    const unknown = unquoted.unknownWords(scope);
    if (unknown.length !== 1) return null;
    return unquoted.respell('head', unknown, (term) => neighbours(catalog, 'head', textOf(term), 1));
  }

  /** `dune by frank herbert` means the book, not the synopses that mention it. */
  findCredit(): Edit[] | null {
    const at = this.terms.findLastIndex((term) => !term.literal && textOf(term) === 'by');
    const by = this.terms[at];
    if (!by || at === 0 || at === this.terms.length - 1 || this.terms.some((term) => term.literal))
      return null;
    const author = this.terms.slice(at + 1).map((term): Term => ({ ...term, field: 'authors' }));
    const meant =
      !this.finds('head', this.terms) && this.finds('head', [...this.terms.slice(0, at), ...author]);
    return meant ? [[by.start, by.end, '']] : null;
  }

  private unknownWords(scope: Filter): Term[] {
    const isKnown = (term: Term): boolean =>
      this.finds('body', [term], scope) || (term.prefix && this.finds('head', [term], scope));
    return this.terms.filter((term) => !term.literal && !isKnown(term));
  }

  private finds(index: Index, terms: Term[], filter = this.filter): boolean {
    return this.matches(index, terms, 1, filter).length > 0;
  }

  private matches(index: Index, terms: Term[], limit: number, filter = this.filter): Candidate[] {
    return candidates(this.catalog, index, termsExpression(this.catalog, terms, filter, index), limit);
  }

  /** Searches for all spellings at once, and reads off the best book which of them it has. */
  private respell(index: Index, suspects: Term[], spellings: (term: Term) => string[]): Edit[] | null {
    const { catalog, terms } = this;
    const choices = terms.map((term) => [
      term,
      ...(suspects.includes(term) ? spellings(term) : []).map((text) => respelled(term, text)),
    ]);
    if (choices.every((choice) => choice.length === 1)) return null;
    const clauses = choices.map((choice) => anyOf(choice.map((term) => termClause(catalog, term, index))));
    const scorers = new Map<string, Scorer>();
    const options = candidates(
      catalog,
      index,
      matchExpression(catalog, clauses, this.filter),
      WINDOW,
    ).flatMap((book) => {
      const text = index === 'body' ? Object.values(bodyText(catalog, book[0])).join(' _ ') : '';
      const has = (term: Term): boolean => inHead(book, term) || occurrences(text, term.tokens).length > 0;
      const meant = choices.map((choice) => (choice.length > 1 && choice.find(has)) || choice[0]!);
      const edits = meant.flatMap((term, at): Edit[] =>
        term === terms[at] ? [] : [[term.start, term.end, textOf(term)]],
      );
      if (edits.length === 0) return [];
      const scorer = scorers.get(String(edits)) ?? new Scorer(catalog, meant);
      scorers.set(String(edits), scorer);
      return { edits, score: scorer.head(book) };
    });
    return best(options);
  }

  /** `spider man` for `Spiderman`, and a space typed inside a word. */
  private join(loose: Term[]): Edit[] | null {
    for (const [at, second] of loose.slice(1, 2 * SHORT_QUERY).entries()) {
      const first = loose[at]!;
      const text = textOf(first) + textOf(second);
      const joined = { ...second, tokens: [text] };
      if (/[\d ]/.test(text) || text.length > 32 || !this.finds('head', [joined])) continue;
      const others = this.terms.filter((term) => term !== first && term !== second);
      if (this.finds('head', [...others, joined])) {
        return [
          [first.start, first.end, text],
          [second.start, second.end, ''],
        ];
      }
    }
    return null;
  }

  /** In a script without spaces, a title and an author may be typed as one run, or a run with a wrong character. */
  private breakUp(run: Term | undefined): Edit[] | null {
    if (
      !run ||
      run.tokens.length < 4 ||
      run.tokens.length > MAX_RUN ||
      run.tokens.join('').length !== run.end - run.start
    )
      return null;
    const part = (from: number, to?: number): Term => ({
      ...run,
      tokens: run.tokens.slice(from, to),
      prefix: false,
    });
    let known = 0;
    while (known < run.tokens.length - 1 && this.finds('head', [part(0, known + 1)])) known++;
    const others = this.terms.filter((term) => term !== run);
    for (const resume of [known, known + 1]) {
      const parts = [part(0, known), part(resume)].filter(({ tokens }) => tokens.length > 0);
      if (!this.finds('head', [...others, ...parts])) continue;
      return [[run.start, run.end, parts.map(({ tokens }) => tokens.join('')).join(' ')]];
    }
    return null;
  }

  /** Leaves out one word. A long query's words are left out in a few groups, to bound the lookups. */
  private drop(suspects: Term[]): Edit[] | null {
    const without = (dropped: Term[]): Term[] => this.terms.filter((term) => !dropped.includes(term));
    // What is left must say something: `the` alone answers nothing.
    const isTelling = (terms: Term[]): boolean =>
      terms.some((term) => textOf(term).length > 3 || term.tokens.length > 1);
    const dropping = (term: Term): Edit[] => [[term.start, term.end, '']];
    if (this.terms.length < 2) return null;

    const groups = suspects
      .slice(0, SHORT_QUERY)
      .map((_, group) => suspects.filter((__, at) => at % SHORT_QUERY === group));
    const options = groups.flatMap((group) => {
      const scorers = new Map<Term, Scorer>();
      return this.matches('head', without(group), WINDOW).flatMap((book) => {
        const [stray, another] = group.filter((term) => !inHead(book, term));
        if (!stray || another) return [];
        const scorer = scorers.get(stray) ?? new Scorer(this.catalog, without([stray]));
        scorers.set(stray, scorer);
        const score = scorer.head(book);
        return score >= EXACT_TITLE || isTelling(without([stray])) ? { edits: dropping(stray), score } : [];
      });
    });
    if (options.length > 0 || suspects.length > SHORT_QUERY) return best(options);
    const stray = suspects.findLast(
      (term) => isTelling(without([term])) && this.finds('body', without([term])),
    );
    return stray ? dropping(stray) : null;
  }
}
