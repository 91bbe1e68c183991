import { faultOf } from '../../formats';
import { unavailable } from '../../outages';
import type { ProblemList } from '../problem-list';
import type { Scan } from '../scan';

/** A walk's calls into the library. What fails goes in the scan report. Paths are within the library. */
export class FolderAccess {
  /** Folders and archives that could not be read, and places whose files could not be: their books have not vanished. */
  readonly unseenPaths = new Set<string>();
  readonly unseenPlaces = new Set<string>();

  constructor(
    private readonly scan: Scan,
    private readonly problems: ProblemList,
  ) {}

  attempt<Result>(path: string, call: () => Result): Result | null {
    try {
      return this.scan.watchdog.during(call);
    } catch (error) {
      if (!path) throw unavailable(this.scan.root, error);
      const { cause, message } = faultOf(error);
      if (cause === 'unreadable') this.unseenPaths.add(path);
      this.report(path, cause, message);
      return null;
    }
  }

  /** With a `version`, the problem stands for as long as the book of that version does. */
  report(path: string, cause: string, detail: string, version = ''): void {
    this.problems.add({ path, version, cause, detail, effect: 'file-left-out' });
  }
}
