import { NOT_HIDDEN, type Snapshot } from '../store/snapshot';
import { titleKey } from '../text/title-key';
import { facetOf } from '../text/facets';
import { AS_CANDIDATES, type Candidate, candidates } from './candidates';
import type { Hit, Position } from './cursor';
import { type Filter, filterCondition } from './filter';
import { termsExpression } from './match-expression';
import type { Term } from './parse-query';
import { matchesHead, punctuationBonus, ranked, Scorer } from './scoring';

const HEAD_WINDOW = 100;
const BODY_WINDOW = 50;
const TITLE_STARTS = 30;
const AUTHOR_BOOKS = 50;

/** The phases of a result list. A window's position is a count of books; a rest's is a rowid. */
const HEAD_RANKED = 0;
const HEAD_REST = 1;
const BODY_RANKED = 2;
const BODY_REST = 3;

/**
 * Matches by relevance, with bounded work: the best candidates in the head, ranked; the rest of the head,
 * shortest title first; the first candidates in the body, ranked; the rest of the body.
 */
export class RelevanceOrder {
  private readonly scorer: Scorer;

  constructor(
    private readonly catalog: Snapshot,
    private readonly terms: Term[],
    private readonly typed: string,
    private readonly filter: Filter,
    private readonly deliveries: (id: string) => number,
  ) {
    this.scorer = new Scorer(catalog, terms);
  }

  page(after: Position | null, count: number): Hit[] {
    const hits: Hit[] = [];
    const [startPhase, startAt] = [Number(after?.[0] ?? HEAD_RANKED), Number(after?.[1] ?? 0)];
    const from = (phase: number, start = 0): number => (phase === startPhase ? startAt : start);
    const wants = (phase: number): boolean => phase >= startPhase && hits.length < count;

    const addRanked = (phase: number, window: Candidate[], score: (candidate: Candidate) => number): void => {
      const skipped = from(phase);
      const best = ranked(window, score, this.deliveries).slice(skipped, skipped + count - hits.length);
      best.forEach(([num], index) =>
        hits.push({ num, position: [phase, skipped + index + 1], inHead: phase === HEAD_RANKED }),
      );
    };
    const addRest = (
      phase: number,
      expression: string,
      start: number,
      keep: (candidate: Candidate) => boolean,
    ): void => {
      const index = phase === HEAD_REST ? 'head' : 'body';
      let rowid = from(phase, start);
      for (let step = count; hits.length < count; step *= 2) {
        const chunk = candidates(this.catalog, index, expression, step, rowid);
        for (const candidate of chunk) {
          rowid = index === 'head' ? candidate[2] : candidate[0];
          if (hits.length < count && keep(candidate))
            hits.push({ num: candidate[0], position: [phase, rowid], inHead: index === 'head' });
        }
        if (chunk.length < step) break;
      }
    };

    if (wants(HEAD_REST)) {
      const expression = termsExpression(this.catalog, this.terms, this.filter, 'head');
      const shortest = candidates(this.catalog, 'head', expression, HEAD_WINDOW);
      const lastKey = shortest[HEAD_WINDOW - 1]?.[2];
      const longer = lastKey ? this.likelyBeyond(lastKey, expression) : new Map<number, Candidate>();
      if (wants(HEAD_RANKED))
        addRanked(
          HEAD_RANKED,
          [...shortest, ...longer.values()],
          (book) => this.scorer.head(book) + punctuationBonus(this.catalog, book, this.typed),
        );
      if (lastKey) addRest(HEAD_REST, expression, lastKey, ([num]) => !longer.has(num));
    }
    if (wants(BODY_REST)) {
      const expression = termsExpression(this.catalog, this.terms, this.filter, 'body');
      const isNew = (candidate: Candidate): boolean => !matchesHead(this.catalog, candidate, this.terms);
      const first = wants(BODY_RANKED) ? candidates(this.catalog, 'body', expression, BODY_WINDOW) : [];
      addRanked(BODY_RANKED, first.filter(isNew), (book) => this.scorer.body(book));
      const lastNum = startPhase === BODY_REST ? startAt : first[BODY_WINDOW - 1]?.[0];
      if (lastNum) addRest(BODY_REST, expression, lastNum, isNew);
    }
    return hits;
  }

  /** Matches whose titles are too long for the window, but which start with the query or are by that author. */
  private likelyBeyond(lastKey: number, expression: string): Map<number, Candidate> {
    const { catalog, scorer } = this;
    const found: Candidate[] = [];
    if (scorer.mayBe('title')) {
      const { sql, values } = filterCondition(this.filter);
      const start = titleKey(scorer.words);
      const starting = catalog.json<Candidate[]>(
        `SELECT ${AS_CANDIDATES} FROM (
           SELECT heads.* FROM (SELECT num FROM listings WHERE title_key BETWEEN ? AND ? ORDER BY title_key LIMIT 300)
           CROSS JOIN heads USING (num) WHERE ${sql} AND id ${NOT_HIDDEN} LIMIT ${TITLE_STARTS})`,
        start,
        `${start}\u{10ffff}`,
        ...values,
      );
      found.push(...starting.filter((candidate) => matchesHead(this.catalog, candidate, this.terms)));
    }
    const author = scorer.mayBe('authors') && catalog.named(facetOf('author', scorer.words));
    if (author)
      found.push(
        ...candidates(catalog, 'head', `${author.facet} AND (${expression})`, AUTHOR_BOOKS, lastKey),
      );
    return new Map(found.filter(([, , key]) => key > lastKey).map((candidate) => [candidate[0], candidate]));
  }
}
