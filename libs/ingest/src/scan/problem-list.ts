import type { StoredProblem } from '../store/journal-entries';
import type { Inventory } from './inventory';
import type { Scan } from './scan';

/** Keeps a library's scan report true without reading its bad files again. */
export class ProblemList {
  private readonly earlier = new Map<string, StoredProblem[]>();
  private readonly paths = new Set<string>();
  private readonly unsaved: StoredProblem[] = [];

  constructor(private readonly scan: Scan) {
    for (const problem of scan.rows<StoredProblem>('scan_problems')) {
      const ofBook = this.earlier.get(problem.version) ?? [];
      this.earlier.set(problem.version, ofBook);
      ofBook.push(problem);
    }
  }

  add(problem: StoredProblem): void {
    this.paths.add(problem.path);
    this.unsaved.push(problem);
  }

  /** Permissions and disks get fixed without the file changing. */
  mayHavePassed(version: string): boolean {
    return this.earlier.get(version)?.some(({ cause }) => cause === 'unreadable') ?? false;
  }

  /** The problem, if reading this book once stopped a scan. */
  fatal(version: string): StoredProblem | undefined {
    return this.earlier.get(version)?.find(({ effect }) => effect === 'unopened');
  }

  /** Spares another reading of the books that were left out and have not changed since. */
  skipHopeless(inventory: Inventory): void {
    for (const [version, problems] of this.earlier) {
      const leftOut = problems.some(({ effect }) => effect === 'book-left-out');
      if (leftOut && !this.mayHavePassed(version)) inventory.settle(version);
    }
  }

  /** Must come before their books are written, because those are not read again. */
  async save(): Promise<void> {
    await this.scan.record('problems', this.unsaved.splice(0));
  }

  /** Forgets the problems that this scan did not meet, unless their book is as it was. */
  async dropSolved(inventory: Inventory): Promise<void> {
    const solved = [...this.earlier]
      .flatMap(([version, problems]) => (inventory.isSettled(version) ? [] : problems))
      .map(({ path }) => path)
      .filter((path) => !this.paths.has(path));
    await this.scan.record('solvedProblems', solved);
  }
}
