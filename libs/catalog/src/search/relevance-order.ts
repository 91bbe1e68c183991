import { matchesHead } from './body-fit';
import type { Candidate, Candidates } from './candidates';
import type { Hit, Position } from './cursor';
import type { Index } from './match-expression';
import type { Ranking } from './ranking';

/** The phases of a result list. A ranked one's position is a count of books; a rest's is a rowid. */
const BEST = 0;
const REST_OF_HEAD = 1;
const BEST_IN_BODY = 2;
const REST_OF_BODY = 3;

export interface RankedHit extends Hit {
  book: Candidate;
  /** It may owe its place to its synopsis. */
  bySynopsis: boolean;
}

/**
 * Pages through a ranking: its best books; the other matches in the head, shortest title first; the best in the
 * body; the other matches there. Each page ranks the same books again, so each book, or work, is listed once.
 */
export class RelevanceOrder {
  private readonly hits: RankedHit[] = [];
  /** The books, or works, of the ranked phases and of this page. */
  private readonly listed = new Set<number>();

  constructor(
    private readonly books: Candidates,
    private readonly ranking: Ranking,
    private readonly groupsWorks: boolean,
    private readonly after: Position | null,
    private readonly count: number,
  ) {}

  page(): RankedHit[] {
    const { ranking } = this;
    this.addRanked(BEST, ranking.best);
    if (!ranking.hasAllHeads) this.addRest(REST_OF_HEAD, 'head');
    if (this.hits.length === this.count) return this.hits;
    const { fits, restAfter } = ranking.inBody();
    this.addRanked(
      BEST_IN_BODY,
      fits.map(({ book }) => book),
    );
    if (restAfter !== null) this.addRest(REST_OF_BODY, 'body', restAfter);
    return this.hits;
  }

  /** Where this page begins within a phase; null if it begins after it. */
  private startOf(phase: number): number | null {
    const [from, at] = (this.after ?? [BEST, 0]).map(Number) as [number, number];
    return from > phase ? null : from === phase ? at : 0;
  }

  private addRanked(phase: number, books: Candidate[]): void {
    const start = this.startOf(phase) ?? Infinity;
    for (const [at, book] of books.entries()) {
      if (this.hits.length === this.count) return;
      if (this.isFirstOfItsKind(book, phase) && at >= start)
        this.hits.push({
          num: book.num,
          book,
          position: [phase, at + 1],
          bySynopsis: phase !== BEST || this.ranking.bySynopsis,
        });
    }
  }

  private addRest(phase: number, index: Index, after = 0): void {
    let rowid = this.startOf(phase);
    if (rowid === null) return;
    rowid = Math.max(rowid, after);
    for (
      let step = this.count + (this.after ? this.listed.size : 0);
      this.hits.length < this.count;
      step *= 2
    ) {
      const chunk = this.books.first(index, this.ranking.terms, step, rowid);
      for (const book of chunk) {
        rowid = index === 'head' ? book.key : book.num;
        if (this.hits.length < this.count && this.isFirstOfItsKind(book, phase))
          this.hits.push({ num: book.num, book, position: [phase, rowid], bySynopsis: index === 'body' });
      }
      if (chunk.length < step) return;
    }
  }

  /** Whether neither this book nor, when works are grouped, another edition of it comes earlier in the list. */
  private isFirstOfItsKind(book: Candidate, phase: number): boolean {
    const { books, ranking } = this;
    const isGrouped = this.groupsWorks && book.work > 0;
    const kind = isGrouped ? -book.work : book.num;
    if (this.listed.has(kind)) return false;
    // The first page has met everything that comes earlier. A later one must ask of the rests that it skips.
    if (this.after && phase !== BEST) {
      const isEarlier = (other: Candidate): boolean =>
        (matchesHead(books, other, ranking.terms) && (phase > REST_OF_HEAD || other.key < book.key)) ||
        (phase === REST_OF_BODY && other.num < book.num && books.isInBody(other, ranking.terms));
      if ((isGrouped ? books.editions(book.work) : [book]).some(isEarlier)) return false;
    }
    this.listed.add(kind);
    return true;
  }
}
