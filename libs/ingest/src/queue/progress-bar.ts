import type { ScanStep, ScanSummary } from '@anaquel/contracts';

const BAR_WIDTH = 16;
const REDRAW_MS = 250;
/** Where output goes to a file, a line this often. */
const LINE_MS = 10_000;
const ERASE_LINE = '\r\x1b[K';

const PHASES: Record<ScanStep['phase'], string> = {
  opening: 'Opening',
  listing: 'Listing',
  reading: 'Indexing',
  finishing: 'Finishing',
};

function grouped(count: number): string {
  return count.toLocaleString('en');
}

function describeStep({ library, phase, done, total, perSecond, secondsLeft }: ScanStep): string {
  const filled = total ? Math.floor((done / total) * BAR_WIDTH) : 0;
  return [
    `${PHASES[phase]} ${library}`,
    total && '█'.repeat(filled).padEnd(BAR_WIDTH, '░'),
    total ? `${grouped(done)}/${grouped(total)}` : done && grouped(done),
    perSecond && `${grouped(perSecond)}/s`,
    secondsLeft && (secondsLeft < 120 ? `${secondsLeft} s left` : `${Math.round(secondsLeft / 60)} min left`),
  ]
    .filter(Boolean)
    .join('  ');
}

/** Plain digits: this is logged at every start, and loading number formats would stall the first requests. */
export function describeScan(name: string, books: number, scan: ScanSummary): string {
  const news = (['added', 'changed', 'removed'] as const)
    .filter((change) => scan[change] > 0)
    .map((change) => `${scan[change]} ${change}`);
  const count = `${books} ${books === 1 ? 'book' : 'books'}`;
  const outcome = `${name}: ${count} (${news.join(', ') || 'no changes'}) in ${scan.seconds.toFixed(1)} s.`;
  if (scan.problems === 0) return outcome;
  const report = `/api/admin/libraries/${scan.libraryId}/problems`;
  return `${outcome} Files with problems: ${scan.problems}, listed in the admin panel and at ${report}`;
}

/** Shows a scan's progress until the returned function is called: as a bar on a terminal, else through `print`. */
export function showProgress(step: () => ScanStep | null, print: (line: string) => void): () => void {
  const { stdout } = process;
  let drawn = false;
  const draw = (): void => {
    const now = step();
    if (!now) return;
    if (!stdout.isTTY) return print(describeStep(now));
    drawn = true;
    // The cursor goes back to the margin, so that a log line overwrites the bar.
    stdout.write(`${ERASE_LINE}${describeStep(now).slice(0, (stdout.columns || 80) - 1)}\r`);
  };
  const timer = setInterval(draw, stdout.isTTY ? REDRAW_MS : LINE_MS).unref();
  return () => {
    clearInterval(timer);
    if (drawn) stdout.write(ERASE_LINE);
    drawn = false;
  };
}
